import { Ellipsis } from "lucide-react";
import * as Primitive from "radix-ui/dropdown-menu";
import { type ReactNode, useRef } from "react";
import { IconButton } from "./button";

export interface MenuItem {
  label: string;
  detail?: string;
  onChoose(): void;
}

/** `children` is the button that opens it. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactNode }): ReactNode {
  const chosen = useRef<MenuItem>(undefined);
  // An item may move the focus, so it acts once the menu has given the focus back.
  const act = (): void => {
    const item = chosen.current;
    chosen.current = undefined;
    if (item) queueMicrotask(item.onChoose);
  };
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>{children}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={act}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-xs overflow-y-auto rounded-lg border border-edge bg-surface p-1 text-sm shadow-lg"
        >
          {items.map((item) => (
            <Primitive.Item
              key={item.label}
              onSelect={() => {
                chosen.current = item;
              }}
              className="cursor-pointer rounded-md px-2 py-1.5 outline-none! data-highlighted:bg-raised"
            >
              {item.label}
              {item.detail && <span className="block text-muted text-xs">{item.detail}</span>}
            </Primitive.Item>
          ))}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function MoreMenu({ label, items }: { label: string; items: MenuItem[] }): ReactNode {
  return (
    <Menu items={items}>
      <IconButton icon={Ellipsis} label={label} />
    </Menu>
  );
}
