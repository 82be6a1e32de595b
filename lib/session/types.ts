import type { InferOutput } from "valibot";
import type { sessionSchema } from "./schema";

export type Session = InferOutput<typeof sessionSchema>;
export type Tool = Session["tools"][number];
export type Mock = NonNullable<Tool["mock"]>;
export type Permission = NonNullable<Tool["permission"]>;
export type ContractRow = NonNullable<Tool["contract"]>[number];
export type Settings = Session["settings"];
export type Connection = Session["connection"];
export type Endpoint = Extract<Connection, { kind: "endpoint" }>;
export type FaultId = NonNullable<Extract<Connection, { kind: "simulated" }>["fault"]>;
export type WireId = Connection["wire"];

export type Turn = Session["turns"][number];
export type UserTurn = Extract<Turn, { kind: "user" }>;
export type ModelTurn = Extract<Turn, { kind: "model" }>;
export type WrittenTurn = Extract<Turn, { kind: "written" }>;
export type ImportedTurn = Extract<Turn, { kind: "imported" }>;
/** The model's side of the conversation, whoever wrote it. */
export type AssistantTurn = ModelTurn | WrittenTurn | ImportedTurn;
export type ResultTurn = Extract<Turn, { kind: "result" }>;
export type CallKey = ResultTurn["call"];
export type ResultContent = Pick<ResultTurn, "text" | "isError" | "images">;
export type ResultImage = NonNullable<ResultTurn["images"]>[number];

export type McpOrigin = NonNullable<Tool["mcp"]>;
export type McpExchange = NonNullable<ResultTurn["mcp"]>;
export type McpMessage = McpExchange["messages"][number];

export type Setup = ModelTurn["setup"];
export type StoredPaste = NonNullable<Session["pastes"]>[number];
export type Series = NonNullable<Session["series"]>[number];
export type Run = NonNullable<Session["runs"]>[number];
export type WritingDraft = NonNullable<Session["drafts"]["writings"]>[number];
export type Decision = Omit<NonNullable<Session["drafts"]["decisions"]>[number], "call">;

export type Test = NonNullable<Session["tests"]>[number];
export type ExpectedCall = Test["calls"][number];
export type ExpectedArgument = ExpectedCall["arguments"][number];

export type Exchange = ModelTurn["exchange"];
export type StoredRequest = Exchange["request"];
export type StoredResponse = NonNullable<Exchange["response"]>;
export type Ending = Exchange["ending"];
export type TextDelta = StoredRequest["body"];
export type HeaderList = StoredRequest["headers"];
