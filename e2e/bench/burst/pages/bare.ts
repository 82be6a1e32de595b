import { bareParse } from "../bare-parse";

const region = document.body.appendChild(document.createElement("section"));
region.ariaLabel = "Conversation";
const send = region.appendChild(document.createElement("button"));
send.textContent = "Send";
// Hidden, because the baseline draws nothing. It is read afterwards, to check the result.
const result = region.appendChild(document.createElement("pre"));
result.hidden = true;

send.addEventListener("click", async () => {
  region.ariaBusy = "true";
  const { body } = await fetch("/api/chat", { method: "POST" });
  if (body) result.textContent = await bareParse(body);
  region.ariaBusy = "false";
});
