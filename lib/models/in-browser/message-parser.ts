import { CallParser, type TextEvent } from "@/lib/wire/text-calls/parser/call-parser";
import { type ModelForm, modelSyntaxes } from "@/lib/wire/text-calls/parser/model-syntaxes";

interface Delta {
  reasoning_content?: string;
  content?: string;
  tool_calls?: { index: number; id: string; type: "function"; function: { name: string; arguments: string } }[];
}

const THINK = "<think>";
const END_THINK = "</think>";
/** These have no tag, so an answer can look like one by chance. */
const UNTAGGED: ModelForm[] = ["json", "pythonic"];

/** What a server does to a model's text: it takes out the reasoning and the calls, and gives each call an id. */
export class MessageParser {
  callCount = 0;
  private readonly calls: CallParser<ModelForm> | undefined;
  private stage: "opening" | "reasoning" | "answer";
  /** It may be the start of a tag. */
  private held = "";
  /** White space that is sent only if more text follows. */
  private gap = "";
  private hasSpoken = false;

  constructor(
    prompt: string,
    private readonly schemas: Map<string, string>,
  ) {
    this.stage = prompt.trimEnd().endsWith(THINK) ? "reasoning" : "opening";
    this.calls = schemas.size > 0 ? new CallParser(modelSyntaxes(schemas)) : undefined;
  }

  push(text: string, isLast: boolean): Delta {
    const delta: Delta = {};
    this.held += text;
    if (this.stage === "opening") this.readOpening(isLast);
    if (this.stage === "reasoning") this.readReasoning(delta, isLast);
    if (this.stage !== "answer") return delta;
    const answer = this.take(this.held.length);
    if (!this.calls) this.addText(delta, answer);
    else for (const event of [...this.calls.push(answer), ...(isLast ? this.calls.end() : [])]) this.add(delta, event);
    return delta;
  }

  private readOpening(isLast: boolean): void {
    const start = this.held.trimStart();
    if (start.startsWith(THINK)) {
      this.held = start.slice(THINK.length);
      this.stage = "reasoning";
    } else if (isLast || !THINK.startsWith(start)) this.stage = "answer";
  }

  private readReasoning(delta: Delta, isLast: boolean): void {
    const end = this.held.indexOf(END_THINK);
    const lastTag = this.held.lastIndexOf("<");
    const mayEnd = !isLast && lastTag !== -1 && END_THINK.startsWith(this.held.slice(lastTag));
    const certain = mayEnd ? lastTag : this.held.length;
    const reasoning = this.take(end === -1 ? certain : end);
    if (reasoning) delta.reasoning_content = reasoning;
    if (end === -1) return;
    this.take(END_THINK.length);
    this.stage = "answer";
  }

  private take(length: number): string {
    const taken = this.held.slice(0, length);
    this.held = this.held.slice(length);
    return taken;
  }

  private add(delta: Delta, event: TextEvent<ModelForm>): void {
    const isMeant =
      event.kind === "calls" &&
      event.code !== "inline" &&
      (!UNTAGGED.includes(event.form) || event.calls.every(({ name }) => this.schemas.has(name)));
    if (!isMeant) {
      this.addText(delta, event.text);
      return;
    }
    for (const { name, argumentsText } of event.calls) {
      const id = `call_${crypto.randomUUID().slice(0, 8)}`;
      delta.tool_calls ??= [];
      delta.tool_calls.push({
        index: this.callCount++,
        id,
        type: "function",
        function: { name, arguments: argumentsText },
      });
    }
  }

  private addText(delta: Delta, text: string): void {
    const pending = this.hasSpoken ? this.gap + text : text.trimStart();
    const spoken = pending.trimEnd();
    this.gap = pending.slice(spoken.length);
    if (!spoken) return;
    this.hasSpoken = true;
    delta.content = (delta.content ?? "") + spoken;
  }
}
