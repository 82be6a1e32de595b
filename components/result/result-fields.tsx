import { ImagePlus } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { readImage } from "@/lib/browser/read-image";
import { IMAGE_TYPES } from "@/lib/session/constants";
import { contentOf } from "@/lib/session/result-content";
import type { ResultContent } from "@/lib/session/types";
import { IconButton } from "../ui/button";
import { Checkbox } from "../ui/field";
import { TextBox } from "../ui/text-box";
import { FailMenu } from "./fail-menu";
import { ResultImages } from "./result-images";

interface ResultFieldsProps {
  label: string;
  toolName: string;
  content: ResultContent;
  onChange(content: ResultContent): void;
  /** Further properties of the text box. */
  box?: Omit<ComponentProps<"textarea">, "value" | "onChange">;
  /** Buttons before and after Fail. */
  children?: ReactNode;
  after?: ReactNode;
}

/** A result as it is written: text, images and the error flag. An image can also be pasted or dropped in. */
export function ResultFields({
  label,
  toolName,
  content,
  onChange,
  box,
  children,
  after,
}: ResultFieldsProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  // Reading a file takes a moment, in which the user may type.
  const latest = useRef({ content, onChange });
  latest.current = { content, onChange };
  const change = (part: Partial<ResultContent>): void =>
    latest.current.onChange({ images: undefined, ...contentOf({ ...latest.current.content, ...part }) });

  const addImages = async (files: File[]): Promise<void> => {
    try {
      const added = await Promise.all(files.map(readImage));
      change({ images: [...(latest.current.content.images ?? []), ...added] });
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  const takeFiles = (event: { preventDefault(): void }, { files, types }: DataTransfer): void => {
    // A spreadsheet puts a picture of its cells beside their text.
    if (files.length === 0 || types.includes("text/plain")) return;
    event.preventDefault();
    addImages([...files]);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button below does the same from the keyboard
    <div
      data-takes-files
      className="space-y-2"
      onPaste={(event) => takeFiles(event, event.clipboardData)}
      onDrop={(event) => takeFiles(event, event.dataTransfer)}
    >
      <TextBox
        aria-label={label}
        placeholder="JSON or text, sent as you type it"
        spellCheck={false}
        {...box}
        value={content.text}
        onText={(text) => change({ text })}
        className="control code field-sizing-content block max-h-64 min-h-14 text-[12.5px]!"
      />
      <ResultImages
        images={content.images}
        onRemove={(position) => change({ images: content.images?.toSpliced(position, 1) })}
      />
      {problem && (
        <p role="alert" className="text-bad text-xs">
          {problem}
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        {children}
        <FailMenu toolName={toolName} content={content} onChange={change} />
        {after}
        <span className="ml-auto flex items-center gap-1.5">
          <input
            ref={picker}
            type="file"
            hidden
            multiple
            accept={IMAGE_TYPES.join()}
            onChange={({ target }) => {
              addImages([...(target.files ?? [])]);
              target.value = "";
            }}
          />
          <IconButton icon={ImagePlus} label="Add an image" onClick={() => picker.current?.click()} />
          <Checkbox checked={content.isError} onChange={(isError) => change({ isError })}>
            Mark as error
          </Checkbox>
        </span>
      </div>
    </div>
  );
}
