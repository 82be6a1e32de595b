import type { Writing } from "../loop/writing";
import type { PackageName } from "./frame";

/** What differs between the providers' SDKs in TypeScript. */
export interface TypeScriptSdk {
  packageName: PackageName;
  imports: string;
  client(writing: Writing): string;
  types: { tool: string; message: string };
  /** An expression for the schema of the tool called `name`. */
  schema: string;
  /** The arguments of a call arrive as JSON text, and not as an object. */
  hasArgumentsText: boolean;
  /** It takes results as objects, and not as text. */
  takesObjects?: true;
  /** Defines `callModel(turn)`. */
  callModel(writing: Writing): string;
  /** The body of the loop. */
  turn: string;
}

/** The members of a request that hold the session's settings. */
export function settingEntries({ code, plan: { forced }, request }: Writing, indent: string): string[] {
  const entries = request.settings.map(([name, value]) => code.entry(name, code.literal(value, indent)));
  if (!forced) return entries;
  const choice = `turn === 1 ? ${code.literal(forced.first, indent)} : ${code.data(forced.later, indent)}`;
  return [...entries, code.entry(forced.field, choice)];
}

/** The argument of `create`, in the OpenAI and Anthropic SDKs. */
export function requestObject(writing: Writing, historyEntry: string, last?: string): string {
  const { code, plan, request } = writing;
  const { tools, builtInTools, extraBody } = request;
  const entries = [
    `model: ${code.string(plan.model)}`,
    historyEntry,
    builtInTools.length > 0 ? "tools: [...tools, ...builtInTools]" : tools.length > 0 && "tools",
    ...settingEntries(writing, "    "),
    extraBody && "...extraBody",
    last,
  ];
  return code.object(entries, code.step);
}

export const callModelHead = ({ plan }: Writing): string =>
  `async function callModel(${plan.forced ? "turn: number" : ""})`;
