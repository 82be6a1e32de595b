import { isSameEndpoint } from "@/lib/models/compose/history";
import { FAULTS } from "@/lib/models/fault-names";
import { connectionName } from "@/lib/models/providers";
import { isSameTool } from "@/lib/models/setup-drift";
import { asCode, listOf } from "@/lib/schema/wording";
import { CALLING_NAMES } from "@/lib/session/calling";
import type { FullSetup } from "@/lib/session/tree";
import type { Connection, Settings } from "@/lib/session/types";
import { readDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { strictnessOf } from "./change";

// A variant has no stored name. It is told by how it differs, so a shared result cannot be mislabelled.

const MOST_NAMED_TOOLS = 2;
/** They steer the loop, and are no part of one turn or its verdict. */
const LOOP_SETTINGS = ["runLimit", "onInvalid"];

export function modelName(connection: Connection): string {
  if (connection.kind !== "simulated") return `${asCode(connection.model)} on ${connectionName(connection)}`;
  const fault = connection.fault && `, told to fail: ${FAULTS[connection.fault].label.toLowerCase()}`;
  return `${connectionName(connection)}${fault ?? ""}`;
}

/** A phrase for each way in which `to` is not `from`, with code in backticks. */
export function differences(from: FullSetup, to: FullSetup): string[] {
  return [
    ...connectionDifferences(from.connection, to.connection),
    ...(from.system === to.system ? [] : ["another system prompt"]),
    ...toolDifferences(from.definitions, to.definitions),
    ...changedSettings(from.settings, to.settings).map((name) => settingPhrase(name, to.settings)),
  ];
}

function connectionDifferences(from: Connection, to: Connection): string[] {
  if (modelName(from) === modelName(to)) return [];
  return [to.kind !== "simulated" && isSameEndpoint(from, to) ? asCode(to.model) : modelName(to)];
}

export function changedSettings(from: Settings, to: Settings): (keyof Settings)[] {
  const names = Object.keys({ ...from, ...to }) as (keyof Settings)[];
  return names.filter(
    (name) => !LOOP_SETTINGS.includes(name) && JSON.stringify(from[name]) !== JSON.stringify(to[name]),
  );
}

function settingPhrase(name: keyof Settings, settings: Settings): string {
  if (name === "calling") return `${CALLING_NAMES[settings.calling ?? "native"].toLowerCase()} calling`;
  const value = settings[name];
  if (value === undefined) return `no ${asCode(name)}`;
  return typeof value === "number" || typeof value === "boolean"
    ? `${asCode(name)} ${value}`
    : `another ${asCode(name)}`;
}

export const definitionsByName = (definitions: string[]): Map<string, string> =>
  new Map(definitions.map((text) => [toolLabel(text), text]));

function toolDifferences(from: string[], to: string[]): string[] {
  const [before, after] = [definitionsByName(from), definitionsByName(to)];
  const toolsByPhrase = new Map<string, string[]>();
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    for (const phrase of toolPhrases(before.get(name), after.get(name))) {
      const names = toolsByPhrase.get(phrase) ?? [];
      names.push(asCode(name));
      toolsByPhrase.set(phrase, names);
    }
  }
  if (toolsByPhrase.size === 0 && String([...before.keys()]) !== String([...after.keys()])) {
    return ["the tools in another order"];
  }
  return [...toolsByPhrase].map(([phrase, names]) => `${phrase} ${listOf(names, "and", MOST_NAMED_TOOLS)}`);
}

function toolPhrases(before: string | undefined, after: string | undefined): string[] {
  if (before === undefined) return ["the added tool"];
  if (after === undefined) return ["no tool"];
  if (isSameTool(before, after)) return [];
  const [was, is] = [readDefinition(before).definition, readDefinition(after).definition];
  const phrases = [
    ...(was?.description === is?.description ? [] : ["another description of"]),
    ...(was?.parameters === is?.parameters ? [] : ["another schema of"]),
    ...(strictnessOf(before) === strictnessOf(after) ? [] : [strictnessOf(after) ? "strict on for" : "strict off for"]),
  ];
  return phrases.length > 0 ? phrases : ["another definition of"];
}
