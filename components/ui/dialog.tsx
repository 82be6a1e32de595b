import clsx from "clsx";
import { X } from "lucide-react";
import * as Primitive from "radix-ui/dialog";
import { type ReactNode, useState } from "react";
import { closeDialog } from "@/lib/browser/view-store";
import { returnFocus } from "../shell/keep-focus";
import { IconButton } from "./button";

interface DialogProps {
  title: string;
  description: string;
  isWide?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, description, isWide, footer, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Primitive.Root open onOpenChange={closeDialog}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-scrim p-3 sm:pt-[8vh]">
          <Primitive.Content
            onCloseAutoFocus={() => returnFocus(opener)}
            onEscapeKeyDown={(event) => {
              if (document.activeElement?.hasAttribute("data-keeps-escape")) event.preventDefault();
            }}
            className={clsx(
              "relative flex max-h-full w-full flex-col rounded-xl border bg-surface shadow-2xl outline-none",
              isWide ? "max-w-4xl" : "max-w-xl",
            )}
          >
            <div className="px-5 pt-4 pr-12">
              <Primitive.Title className="font-semibold text-[15px]">{title}</Primitive.Title>
              <Primitive.Description className="mt-0.5 text-muted text-sm">{description}</Primitive.Description>
            </div>
            <div className="min-h-0 space-y-4 overflow-y-auto px-5 py-4">{children}</div>
            {footer && (
              <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3 max-sm:gap-x-1.5">
                {footer}
              </div>
            )}
            <IconButton icon={X} label="Close" onClick={closeDialog} className="absolute top-4 right-4" />
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
