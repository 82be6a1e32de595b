import { tryParse } from "@/lib/json/value";
import { BracketReader } from "./brackets";
import type { Syntax, Written } from "./call-parser";
import type { Cursor, Read } from "./cursor";
import { delimited } from "./delimited";
import { readJsonCalls, readRestOfList } from "./json-calls";
import { readPythonCall, readPythonCalls } from "./python";
import { GLM_TAGS, QWEN_TAGS, readXmlParameters } from "./xml-parameters";

export type ModelForm =
  "hermes" | "qwen-xml" | "llama" | "pythonic" | "mistral" | "harmony" | "deepseek" | "glm" | "kimi" | "json";

type ModelSyntax = Syntax<ModelForm>;
type SchemaOf = (name: string) => unknown;
type Found = Read<Written<ModelForm> | undefined>;

const NAME = /[\w.:-]*/y;
const brackets = new BracketReader(['"'], ["<|", "<｜", "<tool_call>", "</function>", "```", "[TOOL_CALLS]"]);
const ANNOUNCED = { brackets, isAnnounced: true };
const BARE = { brackets, isAnnounced: false };

/** The arguments that follow a name. */
function* readArguments(cursor: Cursor, form: ModelForm, name: string): Found {
  if (!name || (yield* cursor.peek()) !== "{") return undefined;
  return { form, calls: [{ name, argumentsText: yield* brackets.read(cursor) }] };
}

/** Qwen3-Coder and Llama 3.1 both open with `<function=name>`. Qwen puts it inside Hermes tags. */
function functionTags(schemaOf: SchemaOf): ModelSyntax {
  return {
    openers: ["<function=", "<tool_call><function=", "<tool_call>\n<function=", "<tool_call>\r\n<function="],
    *read(cursor, opener) {
      cursor.take(opener.length);
      const name = yield* cursor.takeRun(NAME);
      yield* cursor.skip(">");
      const withJson = yield* readArguments(cursor, "llama", name);
      if (withJson) {
        yield* cursor.skip("</function>");
        return withJson;
      }
      if (!name || !((yield* cursor.isAt("<parameter=")) || (yield* cursor.isAt("</function>")))) return undefined;
      const argumentsText = yield* readXmlParameters(cursor, QWEN_TAGS, schemaOf(name));
      yield* cursor.skip("</tool_call>");
      return { form: "qwen-xml", calls: [{ name, argumentsText }] };
    },
  };
}

/** Hermes has JSON after `<tool_call>`, and GLM has a name. */
function toolCallTags(schemaOf: SchemaOf): ModelSyntax {
  const hermes = delimited<ModelForm>("hermes", "<tool_call>", "</tool_call>");
  return {
    openers: hermes.openers,
    *read(cursor, opener) {
      if (!/\w$/.test(yield* cursor.lookAhead(opener.length + 1))) return yield* hermes.read(cursor, opener);
      cursor.take(opener.length);
      const name = yield* cursor.takeRun(NAME);
      yield* cursor.peek();
      if (!(yield* cursor.isAt(GLM_TAGS.key)) && !(yield* cursor.isAt("</tool_call>"))) return undefined;
      const argumentsText = yield* readXmlParameters(cursor, GLM_TAGS, schemaOf(name));
      return { form: "glm", calls: [{ name, argumentsText }] };
    },
  };
}

const pythonTag: ModelSyntax = {
  openers: ["<|python_tag|>"],
  *read(cursor, opener) {
    cursor.take(opener.length);
    if ((yield* cursor.peek()) === "[") return yield* readList(cursor, "llama");
    const calls = [];
    do {
      const isJson = (yield* cursor.peek()) === "{";
      const [call] = isJson ? yield* readJsonCalls(cursor, ANNOUNCED) : [yield* readPythonCall(cursor)];
      if (call) calls.push(call);
    } while ((yield* cursor.skip(";")) || (yield* cursor.peek()) === "{");
    yield* cursor.skip("<|eom_id|>", "<|eot_id|>");
    return { form: "llama", calls };
  },
};

const mistral: ModelSyntax = {
  openers: ["[TOOL_CALLS]"],
  *read(cursor, opener) {
    cursor.take(opener.length);
    yield* cursor.peek();
    const name = yield* cursor.takeRun(NAME);
    if (yield* cursor.isAt(opener)) return undefined;
    if (!name) return { form: "mistral", calls: yield* readJsonCalls(cursor, ANNOUNCED) };
    if (yield* cursor.skip("[CALL_ID]")) yield* cursor.takeRun(NAME);
    yield* cursor.skip("[ARGS]");
    return yield* readArguments(cursor, "mistral", name);
  },
};

const HARMONY_HEADER = ["<|channel|>", "<|constrain|>", "<|message|>", "commentary", "analysis", "json", "code"];

/** Servers often strip the special tokens, which leaves `to=functions.name json{…}`. */
const harmony: ModelSyntax = {
  openers: ["", "<|start|>assistant ", "<|channel|>commentary ", "<|start|>assistant<|channel|>commentary "].map(
    (start) => `${start}to=functions.`,
  ),
  *read(cursor, opener) {
    cursor.take(opener.length);
    const name = yield* cursor.takeRun(NAME);
    while (yield* cursor.skip(...HARMONY_HEADER));
    const written = yield* readArguments(cursor, "harmony", name);
    if (written) yield* cursor.skip("<|call|>");
    return written;
  },
};

/** V3 writes `function`, a separator, the name and a code fence. V3.1 writes the name, a separator and the JSON. */
const deepseek: ModelSyntax = {
  openers: ["<｜tool▁call▁begin｜>", "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>"],
  *read(cursor, opener) {
    cursor.take(opener.length);
    yield* cursor.skip("function<｜tool▁sep｜>");
    const name = yield* cursor.takeRun(NAME);
    yield* cursor.skip("<｜tool▁sep｜>", "```json");
    const written = yield* readArguments(cursor, "deepseek", name);
    for (const closer of ["```", "<｜tool▁call▁end｜>", "<｜tool▁calls▁end｜>"]) yield* cursor.skip(closer);
    return written;
  },
};

/** The name is inside an id: `functions.name:0`. */
const kimi: ModelSyntax = {
  openers: ["<|tool_call_begin|>", "<|tool_calls_section_begin|>"],
  *read(cursor) {
    yield* cursor.skip("<|tool_calls_section_begin|>");
    if (!(yield* cursor.skip("<|tool_call_begin|>"))) return undefined;
    yield* cursor.peek();
    const name = (yield* cursor.takeRun(NAME)).replace(/^functions\.|:\d+$/g, "");
    yield* cursor.skip("<|tool_call_argument_begin|>");
    const written = yield* readArguments(cursor, "kimi", name);
    for (const closer of ["<|tool_call_end|>", "<|tool_calls_section_end|>"]) yield* cursor.skip(closer);
    return written;
  },
};

function* readList(cursor: Cursor, jsonForm: ModelForm): Found {
  cursor.take(1);
  if ((yield* cursor.peek()) === "{") return { form: jsonForm, calls: yield* readRestOfList(cursor, BARE) };
  return { form: "pythonic", calls: yield* readPythonCalls(cursor) };
}

/** A brace in prose or code need not have a partner, so it is followed only if a key comes next. */
const OBJECT_START = /^\{\s*["']/;
const LONGEST_OBJECT_START = 24;

const undelimited: ModelSyntax = {
  openers: ["[", "{"],
  *read(cursor, opener) {
    if (opener === "[") return yield* readList(cursor, "json");
    if (!OBJECT_START.test(yield* cursor.lookAhead(LONGEST_OBJECT_START))) return undefined;
    return { form: "json", calls: yield* readJsonCalls(cursor, BARE) };
  },
};

/** How open models write calls. `schemas` holds each tool's parameters, for the syntaxes that have no types. */
export function modelSyntaxes(schemas?: ReadonlyMap<string, string>): ModelSyntax[] {
  const parsed = new Map<string, unknown>();
  const schemaOf: SchemaOf = (name) => {
    if (!parsed.has(name)) parsed.set(name, tryParse(schemas?.get(name) ?? "{}"));
    return parsed.get(name);
  };
  return [toolCallTags(schemaOf), functionTags(schemaOf), pythonTag, mistral, harmony, deepseek, kimi, undelimited];
}
