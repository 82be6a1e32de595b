/** The one file that the page can download. A session holds only a model's name, never an address. */
export const DEFAULT_MODEL = {
  name: "Qwen3-0.6B-Q8_0",
  title: "Qwen3 0.6B",
  licence: "Apache 2.0",
  bytes: 639_446_688,
  url: "https://huggingface.co/Qwen/Qwen3-0.6B-GGUF/resolve/23749fefcc72300e3a2ad315e1317431b06b590a/Qwen3-0.6B-Q8_0.gguf",
};

export function formatSize(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
