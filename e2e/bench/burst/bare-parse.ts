/** The least that any reader has to do: split the events, parse each one and join the arguments. */
export async function bareParse(body: ReadableStream<Uint8Array>): Promise<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  let argumentsText = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const event of events) {
      const data = event.slice("data: ".length);
      if (data !== "[DONE]")
        argumentsText += JSON.parse(data).choices[0].delta.tool_calls?.[0].function.arguments ?? "";
    }
  }
  return argumentsText;
}
