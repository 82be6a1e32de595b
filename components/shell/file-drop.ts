import { closeDialog, showAlert } from "@/lib/browser/view-store";

async function importDropped(file: File): Promise<void> {
  closeDialog();
  try {
    await (await import("@/lib/browser/transfer")).importFile(file);
  } catch (error) {
    showAlert(`${file.name} was not imported. ${(error as Error).message}`);
  }
}

/** A file dropped anywhere but on a result is imported. Otherwise the browser would leave the page to show it. */
export function listenForDroppedFiles(): () => void {
  const listening = new AbortController();
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.target instanceof Element && event.target.closest("[data-takes-files]")) return;
    event.stopPropagation();
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) importDropped(file);
  };
  for (const type of ["dragover", "drop"] as const) {
    window.addEventListener(type, onDrag, { capture: true, signal: listening.signal });
  }
  return () => listening.abort();
}
