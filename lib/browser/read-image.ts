import { IMAGE_TYPES } from "@/lib/session/constants";
import { MAX_IMAGE_BYTES, MAX_IMAGE_LABEL } from "@/lib/session/limits";
import type { ResultImage } from "@/lib/session/types";

/** The file's bytes, unchanged. It throws with a message for the user. */
export async function readImage(file: File): Promise<ResultImage> {
  const mediaType = IMAGE_TYPES.find((type) => type === file.type);
  if (!mediaType) throw new Error(`${file.name} is not a PNG, JPEG, GIF or WebP image, which is what models read.`);
  if (file.size > MAX_IMAGE_BYTES)
    throw new Error(`${file.name} is over the limit of ${MAX_IMAGE_LABEL} for an image.`);
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) throw new Error(`${file.name} cannot be read as an image.`);
  bitmap.close();
  return { mediaType, data: new Uint8Array(await file.arrayBuffer()).toBase64() };
}
