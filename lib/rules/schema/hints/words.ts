const FILLER = new Set(
  "a an and as at be by can for from given in is it its of or that the this to tool function use used with you".split(
    " ",
  ),
);

/** The words of a name or a description that say something, in lower case and in the singular. */
export function tellingWords(text: string): Set<string> {
  const words = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    // Scripts without spaces count by the character.
    .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}\p{N}]+/gu);
  return new Set(
    words
      ?.filter((word) => !FILLER.has(word))
      .map((word) => word.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^s])s$/, "")),
  );
}
