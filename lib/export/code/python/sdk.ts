import type { HeaderList } from "@/lib/session/types";
import { headersCode, keyCode, queryCode } from "../loop/target";
import type { Writing } from "../loop/writing";
import type { Template } from "../variables";

/** What differs between the providers' SDKs in Python. */
export interface PythonSdk {
  /** At the version that programs are tested on. */
  requirement: string;
  imports: string;
  client(writing: Writing): string;
  /** An expression for the schemas, by the names of their tools. */
  schemas: string;
  /** The arguments of a call arrive as JSON text, and not as a dictionary. */
  hasArgumentsText: boolean;
  /** It takes results as dictionaries, and not as text. */
  takesObjects?: true;
  /** The body of `call_model`. */
  callModel(writing: Writing): string;
  /** The body of the loop. */
  turn: string;
}

const INDENT = "        ";

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export function settingArguments({ code, plan: { forced }, request }: Writing): string[] {
  const settings = request.settings.map(([name, value]) => `${snakeCase(name)}=${code.literal(value, INDENT)}`);
  if (!forced) return settings;
  const choice = `${code.literal(forced.first, INDENT)} if turn == 1 else ${code.data(forced.later, INDENT)}`;
  return [...settings, `${snakeCase(forced.field)}=${choice}`];
}

/** A call of `create` or `stream`, in the OpenAI and Anthropic SDKs. */
export function requestCall(writing: Writing, method: string, historyField: string, last?: string): string {
  const { code, plan, request } = writing;
  const { tools, builtInTools, extraBody } = request;
  const items = [
    `model=${code.string(plan.model)}`,
    `${historyField}=messages`,
    builtInTools.length > 0 ? "tools=TOOLS + BUILT_IN_TOOLS" : tools.length > 0 && "tools=TOOLS",
    ...settingArguments(writing),
    extraBody && "extra_body=EXTRA_BODY",
    last,
  ];
  return code.list(`client.${method}(`, items, ")", code.step);
}

/** What the constructors of the OpenAI and Anthropic SDKs both take. */
export function clientArguments(
  { code, plan: { target } }: Writing,
  root: Template,
  moreHeaders?: HeaderList,
): (string | undefined)[] {
  const headers = headersCode(code, target.headers, moreHeaders);
  const query = queryCode(code, target);
  return [
    `base_url=${code.template(root)}`,
    `api_key=${keyCode(code, target)}`,
    headers && `default_headers=${headers}`,
    query && `default_query=${query}`,
  ];
}
