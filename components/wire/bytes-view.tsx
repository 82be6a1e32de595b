import { Download } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { download } from "@/lib/browser/download";
import { counted } from "@/lib/schema/wording";
import { IconButton } from "../ui/button";
import { CodeView } from "../ui/code-view";
import { CopyButton } from "../ui/copy-button";
import { Checkbox } from "../ui/field";
import { FixedRows } from "../ui/fixed-rows";
import { useSize } from "../ui/use-size";

export function BytesView({ text }: { text: string }): ReactNode {
  const [showsHex, setShowsHex] = useState(false);
  const bytes = useMemo(() => new TextEncoder().encode(text), [text]);
  return (
    <>
      <div className="flex h-8 shrink-0 items-center gap-1 border-b pr-2 pl-3.5">
        <span className="mr-auto text-muted text-xs">{counted(bytes.length, "byte")}</span>
        <span className="mr-1">
          <Checkbox checked={showsHex} onChange={setShowsHex}>
            <span className="text-xs">Hex</span>
          </Checkbox>
        </span>
        <CopyButton label="Copy the response" text={() => text} />
        <IconButton icon={Download} label="Download the response" onClick={() => download("response.txt", text)} />
      </div>
      {showsHex ? (
        <HexDump bytes={bytes} />
      ) : (
        <CodeView label="Response bytes" text={text} isPlain showsLineEnds className="flex-1" />
      )}
    </>
  );
}

const WIDTH_FOR_SIXTEEN = 600;
const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, "0");
const printable = (byte: number): string => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : "·");

function HexDump({ bytes }: { bytes: Uint8Array }): ReactNode {
  const box = useRef<HTMLElement>(null);
  const perRow = useSize(box, { width: 0, height: 0 }).width >= WIDTH_FOR_SIXTEEN ? 16 : 8;
  return (
    <figure ref={box} aria-label="Response bytes in hex" className="flex min-h-0 flex-1 flex-col">
      <FixedRows
        count={Math.ceil(bytes.length / perRow)}
        rowHeight={20}
        tabIndex={0}
        className="code my-2 flex-1 px-3.5"
      >
        {(row) => {
          const shown = [...bytes.subarray(row * perRow, (row + 1) * perRow)];
          const digits = shown.map((byte) => hex(byte, 2)).join(" ");
          return (
            <div key={row} className="h-5 whitespace-pre">
              <span className="text-muted">{hex(row * perRow, 7)}</span> {digits.padEnd(perRow * 3)}
              <span className="text-good">{shown.map(printable).join("")}</span>
            </div>
          );
        }}
      </FixedRows>
    </figure>
  );
}
