import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "../ui/button";
import { changeItem, deleteItem, swapWithNext, type UpdateList } from "./list-edits";

interface OrderedListProps<Item> {
  /** What one item is called, in lower case. */
  noun: string;
  items: Item[];
  update: UpdateList<Item>;
  newItem(): Item;
  /** The fields of one item. `name` is like "case 2". */
  children(item: Item, name: string, change: (part: Partial<Item>) => void): ReactNode;
}

/** Cases, steps or rules: numbered items that can be added, moved and deleted. */
export function OrderedList<Item>({ noun, items, update, newItem, children }: OrderedListProps<Item>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const add = (): void => {
    flushSync(() => update((before) => [...before, newItem()]));
    list.current?.querySelector<HTMLElement>(":scope > fieldset:last-of-type textarea")?.focus();
  };
  return (
    <div ref={list} className="space-y-2.5">
      {items.map((item, position) => {
        const name = `${noun} ${position + 1}`;
        return (
          <fieldset key={name} aria-label={name} className="min-w-0 space-y-2 rounded-lg border p-2.5 pt-1.5">
            <div className="-mr-1 mb-1 flex items-center">
              <span className="mr-auto font-medium text-xs first-letter:uppercase">{name}</span>
              {items.length > 1 && (
                <>
                  <IconButton
                    icon={ArrowUp}
                    label={`Move ${name} up`}
                    unavailable={position === 0}
                    onClick={() => swapWithNext(update, position - 1)}
                  />
                  <IconButton
                    icon={ArrowDown}
                    label={`Move ${name} down`}
                    unavailable={position === items.length - 1}
                    onClick={() => swapWithNext(update, position)}
                  />
                </>
              )}
              <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => deleteItem(update, position, name)} />
            </div>
            {children(item, name, (part) => changeItem(update, position, part))}
          </fieldset>
        );
      })}
      <Button onClick={add}>
        <Plus aria-hidden size={14} /> Add {noun}
      </Button>
    </div>
  );
}
