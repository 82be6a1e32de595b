import { showToast } from "@/lib/browser/view-store";

/** Changes a list as it is at that moment, so that a late Undo keeps what was done in between. */
export type UpdateList<Item> = (change: (items: Item[]) => Item[]) => void;

export function changeItem<Item>(update: UpdateList<Item>, position: number, change: Partial<Item>): void {
  update((items) => items.map((item, at) => (at === position ? { ...item, ...change } : item)));
}

export function deleteItem<Item>(update: UpdateList<Item>, position: number, name: string): void {
  let deleted: Item[] = [];
  update((items) => {
    deleted = items.slice(position, position + 1);
    return items.toSpliced(position, 1);
  });
  showToast(`Deleted ${name}.`, () => update((items) => items.toSpliced(position, 0, ...deleted)));
}

export function swapWithNext<Item>(update: UpdateList<Item>, position: number): void {
  update((items) => items.toSpliced(position, 2, ...items.slice(position, position + 2).reverse()));
}
