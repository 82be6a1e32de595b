import { type Chat, type PromptRequest, readChat } from "./chat";
import { renderJinja } from "./jinja/render";
import { runsOf } from "./jinja/traced-text";
import { boolean, list, none, type Text, text } from "./jinja/values";
import { cutIntoPieces, type Pieces } from "./pieces";
import {
  MALFORMED_ARGUMENTS,
  type Remark,
  remarksOnOmissions,
  remarksOnRequest,
  remarksOnTokens,
  remarksOnUnknownTokens,
} from "./remarks";
import { findSpecialTokens } from "./special-tokens";
import { type ChatTemplate, chooseVariant, unknownTokens } from "./template";
import { ownTags } from "./text-stretches";

export interface Prompt {
  text: string;
  pieces: Pieces;
  remarks: Remark[];
  /** Which of the template's variants wrote it. */
  variant: string;
}

/** A request as the one string that a model reads. It throws with a message for the user. */
export function renderPrompt(request: PromptRequest, template: ChatTemplate, now: Date): Prompt {
  const chat = readChat(request);
  const { name, source } = chooseVariant(template, chat.tools.length > 0);
  const unknown = unknownTokens(template, source);
  const variables = {
    ...Object.fromEntries(unknown.map((variable) => [variable, text("")])),
    ...Object.fromEntries(Object.entries(template.namedTokens).map(([variable, token]) => [variable, text(token)])),
    ...chat.extraVariables,
    messages: list(chat.messages),
    tools: chat.tools.length > 0 ? list(chat.tools) : none(),
    documents: none(),
    add_generation_prompt: boolean(true),
  };
  const rendered = withLikelyCause(chat, () =>
    renderJinja(source, { variables, inputLength: request.body.length, now }),
  );
  const runs = runsOf(rendered);
  const pieces = cutIntoPieces(runs, findSpecialTokens(rendered.value, template));
  const remarks = [
    ...remarksOnOmissions(chat, runs),
    ...remarksOnTokens(rendered.value, pieces, ownTags(request.calling)),
    ...remarksOnRequest(chat),
    ...remarksOnUnknownTokens(unknown),
  ];
  return { text: rendered.value, pieces, remarks, variant: name };
}

function withLikelyCause(chat: Chat, render: () => Text): Text {
  try {
    return render();
  } catch (error) {
    if (chat.malformedCalls === 0) throw error;
    throw new Error(`${(error as Error).message} ${MALFORMED_ARGUMENTS}`, { cause: error });
  }
}
