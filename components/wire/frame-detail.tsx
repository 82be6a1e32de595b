import { type ReactNode, useMemo } from "react";
import { indentJson } from "@/lib/json/indent";
import { tryParse } from "@/lib/json/value";
import { markInFrame, type Piece } from "@/lib/wire/frame-mark";
import { frameContent } from "@/lib/wire/frames";
import { CodeView } from "../ui/code-view";
import { CopyButton } from "../ui/copy-button";

export function FrameDetail({ frame, piece, title }: { frame: string; piece?: Piece; title: string }): ReactNode {
  const shown = useMemo(() => {
    const { data = "" } = frameContent(frame);
    return tryParse(data) === undefined ? frame : frame.replace(data, () => indentJson(data)).trim();
  }, [frame]);
  return (
    <div className="flex min-h-0 flex-1 flex-col border-t bg-surface">
      <div className="flex shrink-0 items-center justify-between pt-1 pr-2 pl-3.5 text-muted text-xs">
        {title}, laid out over lines
        <CopyButton label="Copy the exact frame" text={() => frame} />
      </div>
      <CodeView label="Selected frame" text={shown} mark={piece && markInFrame(shown, piece)} className="flex-1" />
    </div>
  );
}
