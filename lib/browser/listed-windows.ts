import { create } from "zustand";
import { asArray, tryParse } from "@/lib/json/value";
import type { ContextWindow } from "@/lib/models/context-window";
import type { ListedModel } from "@/lib/models/list-models";
import { readStored, writeStored } from "./web-storage";

type Listing = [baseUrl: string, models: ListedModel[]];

/** The same id can have another window at another address, so these are kept by address, for the tab. */
export const useListings = create<{ listings: Listing[] }>(() => ({
  listings: asArray(tryParse(readStored("tab", "windows") ?? "")) as Listing[],
}));

export function rememberWindows(baseUrl: string, models: ListedModel[]): void {
  const others = useListings.getState().listings.filter(([url]) => url !== baseUrl);
  const listings: Listing[] = [...others, [baseUrl, models.filter(({ window }) => window)]];
  useListings.setState({ listings });
  writeStored("tab", "windows", JSON.stringify(listings));
}

export function windowIn(listings: Listing[], baseUrl: string, model: string): ContextWindow | undefined {
  const [, models] = listings.find(([url]) => url === baseUrl) ?? [];
  return models?.find(({ id }) => id === model)?.window;
}
