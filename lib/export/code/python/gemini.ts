import { headersCode, keyCode, queryCode } from "../loop/target";
import type { Writing } from "../loop/writing";
import { paragraphs } from "../syntax/code-writer";
import { type PythonSdk, settingArguments } from "./sdk";

function client({ code, plan: { target } }: Writing): string {
  const headers = headersCode(code, target.headers);
  const query = queryCode(code, target);
  const httpOptions = [
    `base_url=${code.template(target.root)}`,
    'api_version=""',
    headers && `headers=${headers}`,
    query && 'client_args={"event_hooks": {"request": [add_query]}}',
  ];
  const items = [
    `api_key=${keyCode(code, target)}`,
    "vertexai=False",
    code.list("http_options=types.HttpOptions(", httpOptions, ")", code.step),
  ];
  return paragraphs(
    query && `\ndef add_query(request):\n    request.url = request.url.copy_merge_params(${query})\n`,
    code.list("client = genai.Client(", items, ")"),
  );
}

function callModel(writing: Writing): string {
  const { code, plan, request } = writing;
  const tools = [
    request.tools.length > 0 && '{"function_declarations": TOOLS}',
    request.builtInTools.length > 0 && "*BUILT_IN_TOOLS",
  ];
  const config = [
    tools.some(Boolean) && code.list("tools=[", tools, "]", "        "),
    ...settingArguments(writing),
    'automatic_function_calling={"disable": True}',
    request.extraBody && 'http_options={"extra_body": EXTRA_BODY}',
  ];
  const argumentList = `model=${code.string(plan.model)}, contents=messages, config=config`;
  const responses = plan.streams
    ? `client.models.generate_content_stream(${argumentList})`
    : `[client.models.generate_content(${argumentList})]`;
  return `    ${code.list("config = types.GenerateContentConfig(", config, ")", code.step)}
    parts = []
    for response in ${responses}:
        for part in response.parts or []:
            if not part.thought:
                print(part.text or "", end="", flush=True)
            parts.append(part)
    if not parts:
        sys.exit("The model's turn is empty.")
    return parts`;
}

export const geminiSdk: PythonSdk = {
  requirement: "google-genai==3.12.0",
  imports: "from google import genai\nfrom google.genai import types",
  client,
  schemas: '{tool["name"]: tool.get("parametersJsonSchema", {}) for tool in TOOLS}',
  hasArgumentsText: false,
  takesObjects: true,
  callModel,
  turn: `        # Every part goes back, with its thought signature.
        messages.append({"role": "model", "parts": reply})
        calls = [part.function_call for part in reply if part.function_call]
        if not calls:
            return
        results = []
        for call in calls:
            response = call_tool(call.name, call.args or {})
            results.append({"function_response": {"id": call.id, "name": call.name, "response": response}})
        messages.append({"role": "user", "parts": results})`,
};
