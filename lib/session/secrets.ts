export const MASK = "••••••••";

/** A shorter value could be ordinary text, so it is masked only in errors, and only as a whole word. */
const DISTINCTIVE_LENGTH = 8;
const SHORTEST_MASKED = 4;
const JSON_LITERAL = /^(true|false|null|[\d.]+)$/;

export type Masker = (text: string, isError?: boolean) => string;

/** Masks these values as they are, and as JSON and URLs spell them. */
export function createMasker(secrets: readonly string[]): Masker {
  const forms = [...new Set(secrets.flatMap(spellings))].sort((a, b) => b.length - a.length);
  const distinctive = forms.filter((form) => form.length >= DISTINCTIVE_LENGTH);
  const shortWords = forms
    .filter((form) => form.length >= SHORTEST_MASKED && form.length < DISTINCTIVE_LENGTH && !JSON_LITERAL.test(form))
    .map((form) => new RegExp(`(?<![\\w-])${form.replace(/[^\w]/g, "\\$&")}(?![\\w-])`, "g"));
  return (text, isError = false) => {
    let masked = text;
    for (const form of distinctive) if (masked.includes(form)) masked = masked.replaceAll(form, MASK);
    if (isError) for (const word of shortWords) masked = masked.replace(word, MASK);
    return masked;
  };
}

function spellings(secret: string): string[] {
  const bare = secret.trim().replace(/^(Bearer|Basic|Token) +/i, "");
  const inJson = JSON.stringify(bare).slice(1, -1);
  return [bare, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(bare.toWellFormed())];
}

/** Shapes that providers and common services give their keys. */
export const SECRET_SHAPE =
  /\b(?:sk[-_][\w-]{16,}|gsk_\w{20,}|xai-\w{20,}|AIza[\w-]{30,}|hf_\w{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|xox[abprs]-[\w-]{10,}|AKIA[A-Z\d]{16}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,})/g;
