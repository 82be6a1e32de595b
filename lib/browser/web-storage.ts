/** `tab` is sessionStorage and `device` is localStorage. */
type Area = "tab" | "device";

const PREFIX = "toolfiddle.";
const storageOf = (area: Area): Storage => (area === "tab" ? sessionStorage : localStorage);

// A browser can deny or fill these stores. They hold only conveniences, so the page goes on without them.

export function readStored(area: Area, name: string): string | undefined {
  try {
    return storageOf(area).getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(area: Area, name: string, value: string | undefined): void {
  try {
    if (value === undefined) storageOf(area).removeItem(PREFIX + name);
    else storageOf(area).setItem(PREFIX + name, value);
  } catch {}
}
