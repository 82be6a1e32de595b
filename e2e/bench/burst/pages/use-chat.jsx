// Plain JavaScript, because the peer and its types are not installed in the project.
import { useChat } from "@ai-sdk/react";
import { createRoot } from "react-dom/client";

function Chat() {
  const { messages, sendMessage, status, error } = useChat();
  const call = messages.at(-1)?.parts.find((part) => part.type.startsWith("tool-"));
  return (
    <section aria-label="Conversation" aria-busy={status === "submitted" || status === "streaming"}>
      <button type="button" onClick={() => sendMessage({ text: "Save the document." })}>
        Send
      </button>
      <pre>{error ? error.message : JSON.stringify(call?.input)}</pre>
    </section>
  );
}

createRoot(document.body.appendChild(document.createElement("div"))).render(<Chat />);
