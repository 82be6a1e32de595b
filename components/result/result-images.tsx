import { X } from "lucide-react";
import type { ReactNode } from "react";
import { dataUrlOf } from "@/lib/session/result-content";
import type { ResultImage } from "@/lib/session/types";
import { IconButton } from "../ui/button";

interface ResultImagesProps {
  images: ResultImage[] | undefined;
  onRemove?(position: number): void;
}

export function ResultImages({ images, onRemove }: ResultImagesProps): ReactNode {
  if (!images?.length) return null;
  return (
    <div className="flex flex-wrap gap-2 pt-1">
      {images.map((image, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an image has no other identity
        <div key={position} className="flex max-w-full items-start">
          {/* biome-ignore lint/performance/noImgElement: these are the result's own bytes */}
          <img
            src={dataUrlOf(image)}
            alt={`Attachment ${position + 1}, ${image.mediaType}`}
            className="h-24 min-w-0 rounded-md border bg-surface object-scale-down"
          />
          {onRemove && (
            <IconButton icon={X} label={`Remove image ${position + 1}`} onClick={() => onRemove(position)} />
          )}
        </div>
      ))}
    </div>
  );
}
