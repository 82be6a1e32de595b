import { showAlert } from "@/lib/browser/view-store";

export const unloadedWords = (part: string): string =>
  `${part} could not be loaded. Check that this site is reachable, and try again. If it has been updated, reload the page.`;

export const alertUnloaded = (): void => showAlert(unloadedWords("A part of Toolfiddle"));
