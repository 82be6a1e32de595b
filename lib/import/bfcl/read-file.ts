import type { JsonSource } from "@/lib/json/source";
import { writeJson } from "@/lib/json/write";
import { legalNames } from "@/lib/wire/tool-name";
import { whyUnscored } from "./category";
import { withJsonSchemaTypes } from "./json-schema";
import { joinFiles } from "./pair";
import { recordsOf } from "./records";
import { type Answer, type BfclFile, type Message, type OfferedFunction, type Question, UnreadableBfcl } from "./types";

const SCORED = "Toolfiddle scores the single-turn Python categories: simple, multiple, parallel, live and irrelevance.";
const ROLES = ["system", "user", "assistant"] as const;

/** Reads questions, answers or both. It throws `UnreadableBfcl`. */
export function readBfclFile(text: string): BfclFile {
  const file: BfclFile = { questions: [], answers: [] };
  for (const { record, line } of recordsOf(text)) {
    const id = record.at("id")?.string;
    if (!id) throw new UnreadableBfcl(`The entry on line ${line()} has no \`id\` that is a string.`);
    const unscored = whyUnscored(id);
    if (unscored) throw fault(id, `is ${unscored}. ${SCORED}`);
    const question = record.at("question");
    const groundTruth = record.at("ground_truth");
    if (!question && !groundTruth) throw fault(id, `on line ${line()} has no \`question\` and no \`ground_truth\`.`);
    if (question) file.questions.push(readQuestion(id, question, record.at("function")));
    if (groundTruth) file.answers.push(readAnswer(id, groundTruth));
  }
  return joinFiles([file]);
}

const fault = (id: string, what: string): UnreadableBfcl => new UnreadableBfcl(`\`${id}\` ${what}`);

function readQuestion(id: string, question: JsonSource, functions: JsonSource | undefined): Question {
  const turns = question.at(0)?.type === "array" ? question.items : [question];
  if (turns.length > 1) throw fault(id, `has ${turns.length} turns. ${SCORED}`);
  const messages = (turns[0]?.items ?? []).map((message) => readMessage(id, message));
  if (!messages.some(({ role }) => role === "user")) throw fault(id, "has no message from the user in its `question`.");
  return { id, messages, functions: readFunctions(id, functions) };
}

function readMessage(id: string, message: JsonSource): Message {
  const role = ROLES.find((known) => known === message.at("role")?.string);
  const content = message.at("content")?.string;
  if (!role) throw fault(id, "has a message whose `role` is not system, user or assistant.");
  if (content === undefined) throw fault(id, "has a message whose `content` is not a string.");
  return { role, content };
}

function readFunctions(id: string, functions: JsonSource | undefined): OfferedFunction[] {
  if (functions?.type !== "array") throw fault(id, "has no `function` list.");
  const { items } = functions;
  const names = items.map((item) => item.at("name")?.string ?? "");
  if (names.includes("")) throw fault(id, "has a function without a `name`.");
  const sentNames = legalNames(names, []);
  return items.map((item, position) => {
    const sentName = sentNames[position] as string;
    const schema = item.at("parameters");
    const parameters = schema && withJsonSchemaTypes(schema);
    const definition = writeJson({ name: sentName, description: item.at("description")?.string, parameters });
    return { name: names[position] as string, sentName, definition };
  });
}

function readAnswer(id: string, groundTruth: JsonSource): Answer {
  if (groundTruth.type === "array" && groundTruth.items.every(isAcceptedCall))
    return { id, groundTruth: groundTruth.text };
  throw fault(id, 'has a `ground_truth` that is not a list of `{"function": {"parameter": [accepted values]}}`.');
}

function isAcceptedCall({ members }: JsonSource): boolean {
  const parameters = members[0]?.[1];
  if (members.length !== 1 || parameters?.type !== "object") return false;
  return parameters.members.every(([, accepted]) => accepted.type === "array");
}
