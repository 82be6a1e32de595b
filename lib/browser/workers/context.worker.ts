import { expose } from "comlink";
import { countText } from "@/lib/context/tokenizer";
import { writeJson } from "@/lib/json/write";
import type { WireId } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";
import { WRITERS } from "@/lib/wire/writers";

const api = {
  countDefinitions(wire: WireId, texts: readonly string[]): number[] {
    return texts.map((text) => {
      const { definition } = readDefinition(text);
      return definition ? countText(writeJson(WRITERS[wire].writeTools([definition], () => undefined))) : 0;
    });
  },
};

export type ContextApi = typeof api;
expose(api);
