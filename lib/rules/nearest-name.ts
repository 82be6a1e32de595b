const LONGEST_NAME = 100;
const SHORTEST_CONTAINED = 3;

const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);

/** The name that was probably meant, if any is near. */
export function nearestName(written: string, names: string[]): string | undefined {
  if (written.length > LONGEST_NAME) return undefined;
  const words = wordsOf(written);
  let nearest: { name?: string; distance: number } = { distance: Number.POSITIVE_INFINITY };
  for (const name of names) {
    const distance = distanceBetween(words, wordsOf(name));
    if (distance < nearest.distance) nearest = { name, distance };
  }
  return nearest.name;
}

/** Case and separators cost nothing. A typo is nearer than a name that holds the other. */
function distanceBetween(a: string[], b: string[]): number {
  const [short, long] = a.join("").length <= b.join("").length ? [a, b] : [b, a];
  const [shortText, longText] = [short.join(""), long.join("")];
  if (shortText === "") return Number.POSITIVE_INFINITY;
  const allowedEdits = Math.min(2, Math.floor(longText.length / 4));
  const extraLength = longText.length - shortText.length;
  if (extraLength <= allowedEdits) {
    const edits = editDistance(shortText, longText);
    if (edits <= allowedEdits) return edits;
  }
  const sharesWords = short.every((word) => long.includes(word));
  const isAbbreviation = shortText.length >= SHORTEST_CONTAINED && longText.startsWith(shortText);
  return sharesWords || isAbbreviation ? 3 + extraLength : Number.POSITIVE_INFINITY;
}

/** Two swapped neighbours count as one edit. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, column) => column)];
  const cell = (row: number, column: number): number => rows[row]?.[column] ?? Number.POSITIVE_INFINITY;
  for (let row = 1; row <= a.length; row++) {
    const cells = [row];
    rows.push(cells);
    for (let column = 1; column <= b.length; column++) {
      const replaced = cell(row - 1, column - 1) + (a[row - 1] === b[column - 1] ? 0 : 1);
      const isSwap = a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const swapped = isSwap ? cell(row - 2, column - 2) + 1 : replaced;
      cells.push(Math.min(replaced, swapped, cell(row - 1, column) + 1, cell(row, column - 1) + 1));
    }
  }
  return cell(a.length, b.length);
}
