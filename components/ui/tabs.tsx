import * as Primitive from "radix-ui/tabs";
import type { ReactNode } from "react";
import { CrashGuard } from "./crash-guard";

interface TabsProps<Value extends string> {
  label: string;
  tabs: Partial<Record<Value, string>>;
  value: Value;
  onChange(value: Value): void;
  /** The selected tab's content. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  const { label, tabs, value, onChange, children } = props;
  return (
    <Primitive.Root
      value={value}
      onValueChange={(chosen) => onChange(chosen as Value)}
      className="flex min-h-0 flex-1 flex-col"
    >
      <div className="@container flex min-h-9 shrink-0 items-center border-b pr-2 pl-3.5">
        <Primitive.List
          aria-label={label}
          className="flex min-w-0 flex-wrap @max-[19rem]:gap-x-2 @max-[22rem]:gap-x-2.5 gap-x-4"
        >
          {Object.entries<string | undefined>(tabs).map(([tab, name]) => (
            <Primitive.Trigger
              key={tab}
              value={tab}
              className="-mb-px h-9 border-transparent border-b-2 font-medium @max-[20rem]:text-xs text-muted text-sm hover:text-ink aria-selected:border-ink aria-selected:text-ink"
            >
              {name}
            </Primitive.Trigger>
          ))}
        </Primitive.List>
      </div>
      <Primitive.Content value={value} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        <CrashGuard showing={value}>{children}</CrashGuard>
      </Primitive.Content>
    </Primitive.Root>
  );
}
