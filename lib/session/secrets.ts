export const MASK = "••••••••";

/** A shorter value is masked only as a whole word. */
const DISTINCTIVE_LENGTH = 8;
const SHORTEST_MASKED = 4;
const JSON_LITERAL = /^(true|false|null|[\d.]+)$/;
const REPORTS_ERROR = /"error"\s*:\s*[{"]|"type"\s*:\s*"error"|^event: ?error/m;

const withoutScheme = (secret: string): string => secret.trim().replace(/^(Bearer|Basic|Token) +/i, "");

/** Header values and placeholder keys are often plain words, such as `production`, which a model may well write. */
export function isKeyLike(secret: string): boolean {
  const bare = withoutScheme(secret);
  const mixesKinds = /\d/.test(bare) && /[a-z]/i.test(bare);
  return mixesKinds ? bare.length >= DISTINCTIVE_LENGTH : /^[^\s/]{16,}$/.test(bare);
}

/** Masks these values wherever they stand: as they are, and as JSON and URLs spell them. */
export function maskerOf(values: readonly string[]): (text: string) => string {
  const forms = [...new Set(values.flatMap(spellings))].sort((a, b) => b.length - a.length);
  const distinctive = forms.filter((form) => form.length >= DISTINCTIVE_LENGTH);
  const shortWords = forms
    .filter((form) => form.length >= SHORTEST_MASKED && form.length < DISTINCTIVE_LENGTH && !JSON_LITERAL.test(form))
    .map((form) => new RegExp(`(?<![\\w-])${RegExp.escape(form)}(?![\\w-])`, "g"));
  return (text) => {
    let masked = text;
    for (const form of distinctive) if (masked.includes(form)) masked = masked.replaceAll(form, MASK);
    for (const word of shortWords) masked = masked.replace(word, MASK);
    return masked;
  };
}

export type Masker = (text: string, isError?: boolean) => string;

/**
 * For what a server sends back. An error loses every secret. An answer goes back to the model, so it loses only what
 * cannot be ordinary text: a secret that is like a key, and that the user did not write into the request.
 */
export function createMasker(secrets: readonly string[], requestBody = ""): Masker {
  if (secrets.length === 0) return (text) => text;
  const inErrors = maskerOf(secrets);
  const inAnswers = maskerOf(
    secrets.filter((secret) => isKeyLike(secret) && !requestBody.includes(withoutScheme(secret))),
  );
  const looksLikeError = (text: string): boolean => text.includes("error") && REPORTS_ERROR.test(text);
  return (text, isError = false) => (isError || looksLikeError(text) ? inErrors(text) : inAnswers(text));
}

function spellings(secret: string): string[] {
  const bare = withoutScheme(secret);
  const inJson = JSON.stringify(bare).slice(1, -1);
  return [bare, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(bare.toWellFormed())];
}

/** Shapes that providers and common services give their keys. */
export const SECRET_SHAPE =
  /\b(?:sk[-_][\w-]{16,}|gsk_\w{20,}|xai-\w{20,}|AIza[\w-]{30,}|hf_\w{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|xox[abprs]-[\w-]{10,}|AKIA[A-Z\d]{16}|(?<!-)eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,})/g;
