import * as v from "valibot";
import { create } from "zustand";
import { tryParse } from "@/lib/json/value";
import { DEFAULT_TEMPLATE } from "@/lib/prompt/default-template";
import type { ChatTemplate } from "@/lib/prompt/template";
import type { Connection } from "@/lib/session/types";
import { useBrowserModel } from "./model-store";
import { readStored, writeStored } from "./web-storage";

const STORED_NAME = "template";
const storedTemplate = v.object({
  label: v.string(),
  variants: v.record(v.string(), v.string()),
  namedTokens: v.record(v.string(), v.string()),
  specialTokens: v.optional(v.array(v.string())),
});

function lastChosen(): ChatTemplate {
  const stored = v.safeParse(storedTemplate, tryParse(readStored("device", STORED_NAME) ?? ""));
  return stored.success ? stored.output : DEFAULT_TEMPLATE;
}

/** The template belongs to this browser and not to a session, so a link can never bring code to run. */
export const useTemplate = create<{ template: ChatTemplate }>(() => ({ template: lastChosen() }));

/** Unless the user has chosen one, a model that runs in this page is shown with its own. */
export function useTemplateFor(connection: Connection): ChatTemplate {
  const chosen = useTemplate((state) => state.template);
  const loaded = useBrowserModel((state) => state.loaded);
  const isLoaded = connection.kind === "browser" && connection.model === loaded?.name;
  return isLoaded && chosen === DEFAULT_TEMPLATE ? (loaded.template ?? chosen) : chosen;
}

export function chooseTemplate(template: ChatTemplate): void {
  useTemplate.setState({ template });
  writeStored("device", STORED_NAME, template === DEFAULT_TEMPLATE ? undefined : JSON.stringify(template));
}
