import type { Writing } from "../loop/writing";
import { lines } from "../syntax/code-writer";
import { clientArguments, type PythonSdk, requestCall } from "./sdk";

const common = {
  requirement: "openai==3.80.0",
  imports: "from openai import OpenAI",
  client: (writing: Writing): string =>
    writing.code.list("client = OpenAI(", clientArguments(writing, writing.plan.target.root), ")"),
  hasArgumentsText: true,
};

function streamedChat(writing: Writing): string {
  const { isHome } = writing.plan.target;
  const textFields = isHome ? '"content", "refusal"' : '"content", "refusal", "reasoning", "reasoning_content"';
  return lines(
    `    stream = ${requestCall(writing, "chat.completions.create", "messages", "stream=True")}
    message = {"role": "assistant", "content": None}
    calls = {}
    for chunk in stream:
        delta = chunk.choices[0].delta.to_dict(exclude_none=True) if chunk.choices else {}
        print(delta.get("content", ""), end="", flush=True)
        for field in (${textFields}):
            if delta.get(field):
                message[field] = (message.get(field) or "") + delta[field]`,
    !isHome &&
      `        if delta.get("reasoning_details"):
            message.setdefault("reasoning_details", []).extend(delta["reasoning_details"])`,
    `        for piece in delta.get("tool_calls", []):
            index, function = piece.pop("index", piece.get("id")), piece.pop("function", {})
            empty = {**piece, "type": "function", "function": {"name": "", "arguments": ""}}
            call = calls.setdefault(index, empty)["function"]
            call["name"] = call["name"] or function.get("name", "")
            call["arguments"] += function.get("arguments", "")
    if calls:
        message["tool_calls"] = list(calls.values())
    return message`,
  );
}

function wholeChat(writing: Writing): string {
  return `    completion = ${requestCall(writing, "chat.completions.create", "messages")}
    message = completion.choices[0].message
    print(message.content or "", end="")
    # Some servers refuse annotations in a request.
    return message.model_dump(exclude_unset=True, exclude={"annotations"})`;
}

export const chatSdk: PythonSdk = {
  ...common,
  schemas: '{tool["function"]["name"]: tool["function"].get("parameters", {}) for tool in TOOLS}',
  callModel: (writing) => (writing.plan.streams ? streamedChat : wholeChat)(writing),
  turn: `        messages.append(reply)
        if not reply.get("tool_calls"):
            return
        for call in reply["tool_calls"]:
            content, _ = call_tool(call["function"]["name"], call["function"]["arguments"])
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": content})`,
};

function streamedResponse(writing: Writing): string {
  return `    stream = ${requestCall(writing, "responses.create", "input", "stream=True")}
    output = []
    for event in stream:
        if event.type == "response.output_text.delta":
            print(event.delta, end="", flush=True)
        elif event.type == "response.output_item.done":
            output.append(event.item)
        elif event.type == "response.failed":
            raise RuntimeError(event.response.error)
        elif event.type == "error":
            raise RuntimeError(event.message)
    return output`;
}

function wholeResponse(writing: Writing): string {
  return `    response = ${requestCall(writing, "responses.create", "input")}
    if response.error:
        raise RuntimeError(response.error.message)
    print(response.output_text, end="")
    return response.output`;
}

export const responsesSdk: PythonSdk = {
  ...common,
  schemas: '{tool["name"]: tool["parameters"] for tool in TOOLS}',
  callModel: (writing) => (writing.plan.streams ? streamedResponse : wholeResponse)(writing),
  turn: `        # Every item goes back, reasoning included.
        messages.extend(item.to_dict() for item in reply)
        calls = [item for item in reply if item.type == "function_call"]
        if not calls:
            return
        for call in calls:
            content, _ = call_tool(call.name, call.arguments)
            messages.append({"type": "function_call_output", "call_id": call.call_id, "output": content})`,
};
