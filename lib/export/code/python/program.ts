import type { WireId } from "@/lib/session/types";
import type { Note } from "../kinds";
import { heading } from "../loop/heading";
import { writeImplementations } from "../loop/implementations";
import { leakingVariables, nativeRequest } from "../loop/native-request";
import type { LoopPlan } from "../loop/plan";
import { lines, paragraphs } from "../syntax/code-writer";
import { PythonWriter } from "../syntax/python-writer";
import { anthropicSdk } from "./anthropic";
import { geminiSdk } from "./gemini";
import { chatSdk, responsesSdk } from "./openai";
import type { PythonSdk } from "./sdk";
import { validation } from "./validation";

export const PYTHON_FILE = "tool_loop.py";

const SDKS: Record<WireId, PythonSdk> = {
  "openai-chat": chatSdk,
  "openai-responses": responsesSdk,
  anthropic: anthropicSdk,
  gemini: geminiSdk,
};

const APPROVE = `def approve(name, args):
    """Asks in the terminal, and raises unless the answer is yes."""
    print(f"Run {name} with {json.dumps(args)}? [y/N] ", end="", file=sys.stderr, flush=True)
    if not sys.stdin.readline().lower().startswith("y"):
        raise PermissionError("Denied: The user did not approve this call.")`;

/** The loop on the provider's own SDK. */
export function writePython(plan: LoopPlan, note: Note): string {
  const code = new PythonWriter(note);
  const sdk = SDKS[plan.wire];
  const request = nativeRequest(plan, note);
  const writing = { code, plan, request };
  const implementations = writeImplementations(code, plan.tools);
  const entries = implementations.map(({ tool, name }) => code.entry(tool.definition.name, name));
  const leaking = leakingVariables(plan).map((name) => `os.environ.pop("${name}", None)`);
  const setup = paragraphs(
    `MAX_TURNS = ${plan.turnLimit}`,
    leaking.length > 0 && lines("# The SDK would send these to any host.", ...leaking),
    sdk.client(writing),
    `TOOLS = ${code.data(request.tools)}`,
    request.builtInTools.length > 0 && `BUILT_IN_TOOLS = ${code.data(request.builtInTools)}`,
    request.extraBody &&
      `# Sent as they are, whether or not the SDK knows them.\nEXTRA_BODY = ${code.data(request.extraBody)}`,
    `messages = ${code.data(request.history)}`,
  );
  const turnArgument = plan.forced ? "turn" : "";
  const definitions = [
    ...implementations.map((implementation) => implementation.code),
    `IMPLEMENTATIONS = ${code.object(entries)}\nSCHEMAS = ${sdk.schemas}`,
    ...validation(code, plan),
    ...(code.needs.has("approve") ? [APPROVE] : []),
    callTool(sdk),
    `def call_model(${turnArgument}):\n${sdk.callModel(writing)}`,
    main(sdk, turnArgument),
    'if __name__ == "__main__":\n    main()\n    print()\n',
  ];
  const top = paragraphs(
    heading(code, plan, `pip install ${sdk.requirement} jsonschema`, `python ${PYTHON_FILE}`),
    standardImports(code),
    lines("import jsonschema", sdk.imports, "from referencing import Registry"),
    setup,
  );
  return [top, ...definitions].join("\n\n\n");
}

function standardImports({ needs }: PythonWriter): string {
  const modules = [
    needs.has("fraction") && "fractions",
    needs.has("counter") && "itertools",
    "json",
    "os",
    needs.has("regex") && "re",
    "sys",
    needs.has("sleep") && "time",
  ];
  return lines(...modules.map((name) => name && `import ${name}`));
}

function callTool({ hasArgumentsText, takesObjects }: PythonSdk): string {
  const success = takesObjects
    ? 'result if isinstance(result, dict) else {"output": result}'
    : "result if isinstance(result, str) else json.dumps(result, ensure_ascii=False), False";
  return `def call_tool(name, arguments):
    """${takesObjects ? "" : "Returns the result and whether it is an error. "}Whatever goes wrong goes back to the model."""
    print(f"> {name}({${hasArgumentsText ? "arguments" : "json.dumps(arguments)"}})", file=sys.stderr)
    try:
        if name not in IMPLEMENTATIONS:
            raise LookupError(f"There is no tool named {name}.")
        args = validate(${hasArgumentsText ? 'json.loads(arguments or "{}")' : "arguments"}, SCHEMAS[name])
        result = IMPLEMENTATIONS[name](args)
        return ${success}
    except Exception as error:
        return ${takesObjects ? '{"error": str(error)}' : "str(error), True"}`;
}

function main(sdk: PythonSdk, turnArgument: string): string {
  return `def main():
    for ${turnArgument ? "turn in range(1, MAX_TURNS + 1)" : "_ in range(MAX_TURNS)"}:
        reply = call_model(${turnArgument})
${sdk.turn}
    sys.exit(f"The model is still calling tools after {MAX_TURNS} turns.")`;
}
