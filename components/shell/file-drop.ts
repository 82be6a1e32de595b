import { closeDialog, showAlert } from "@/lib/browser/view-store";

async function importDropped(files: File[]): Promise<void> {
  closeDialog();
  try {
    await (await import("@/lib/browser/transfer")).importFiles(files);
  } catch (error) {
    const what = files.length === 1 ? `${files[0]?.name} was` : "The files were";
    showAlert(`${what} not imported. ${(error as Error).message}`);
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
    const files = [...event.dataTransfer.files];
    if (event.type === "drop" && files.length > 0) importDropped(files);
  };
  for (const type of ["dragover", "drop"] as const) {
    window.addEventListener(type, onDrag, { capture: true, signal: listening.signal });
  }
  return () => listening.abort();
}
