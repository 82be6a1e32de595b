/** "a", "a and b", "a, b and c". */
export function listed(items: string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** The first few items, and a count of the rest. */
export function listedBriefly(items: string[], most: number): string {
  return listed(items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items);
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed().trimEnd()}…` : text;
}

export const asCode = (name: string): string => `\`${name}\``;

export const quoted = (text: string): string => `“${text}”`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const withFullStop = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`);
