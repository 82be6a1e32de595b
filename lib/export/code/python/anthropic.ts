import { needsLongTimeout, olderAnthropicHeaders } from "../loop/native-request";
import { rootWithoutVersion } from "../loop/target";
import type { Writing } from "../loop/writing";
import { clientArguments, type PythonSdk, requestCall } from "./sdk";

function client(writing: Writing): string {
  const { code, plan } = writing;
  const common = clientArguments(
    writing,
    rootWithoutVersion(plan.target, code.note),
    olderAnthropicHeaders(code, plan),
  );
  return code.list("client = Anthropic(", [...common, needsLongTimeout(plan) && "timeout=3600"], ")");
}

function callModel(writing: Writing): string {
  if (writing.plan.streams) {
    return `    with ${requestCall(writing, "messages.stream", "messages")} as stream:
        for text in stream.text_stream:
            print(text, end="", flush=True)
        return stream.get_final_message()`;
  }
  return `    message = ${requestCall(writing, "messages.create", "messages")}
    print("".join(block.text for block in message.content if block.type == "text"), end="")
    return message`;
}

export const anthropicSdk: PythonSdk = {
  requirement: "anthropic==2.25.0",
  imports: "from anthropic import Anthropic",
  client,
  schemas: '{tool["name"]: tool["input_schema"] for tool in TOOLS}',
  hasArgumentsText: false,
  callModel,
  turn: `        # Every block goes back, thinking and its signature included.
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason == "pause_turn":
            continue
        calls = [block for block in reply.content if block.type == "tool_use"]
        if not calls:
            return
        if reply.stop_reason not in ("tool_use", "end_turn"):
            sys.exit(f"A call is unfinished: {reply.stop_reason}.")
        results = []
        for call in calls:
            content, is_error = call_tool(call.name, call.input)
            results.append(
                {"type": "tool_result", "tool_use_id": call.id, "content": content, "is_error": is_error}
            )
        messages.append({"role": "user", "content": results})`,
};
