import { canonicalJson } from "@/lib/json/canonical";
import { readCondition } from "@/lib/json/condition";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { DEFAULT_SEED, hasMock } from "@/lib/loop/mocks/mock";
import { outputSchemaOf } from "@/lib/loop/results";
import { hasContent } from "@/lib/session/result-content";
import type { Mock, ResultContent, Tool } from "@/lib/session/types";
import { quoted } from "../syntax/code-writer";
import type { PastResult } from "./past-results";

/** It answers a call whose arguments meet `when`, and that is the tool's call number `call`. */
export interface Branch {
  when?: JsonSource;
  call?: number;
  content: ResultContent;
}

/** What a tool's starting implementation does, in any language. */
export interface Behaviour {
  /** Where it comes from, for a comment. */
  origin?: string;
  /** What the page does and this does not. It completes "For these tools, …". */
  caveat?: string;
  branches: Branch[];
  /** For a call that no branch answers. */
  otherwise: ResultContent | { javaScript: string };
  earlierCalls: number;
}

export interface Surroundings {
  past: PastResult[];
  runsJavaScript: boolean;
  /** Undefined if no data can be made. */
  sample(outputSchema: string | undefined, seed: number): ResultContent | undefined;
}

const failure = (text: string): ResultContent => ({ text, isError: true });
const UNWRITTEN = failure("This tool is not implemented for these arguments.");

export function behaviourOf(tool: Tool | undefined, surroundings: Surroundings): Behaviour {
  const { past, runsJavaScript, sample } = surroundings;
  const mock = hasMock(tool?.mock) ? tool?.mock : undefined;
  if (!mock) return withoutMock(tool, past);
  const mocked = past.filter(({ result }) => result.source === "mock");
  const earlierCalls = mocked.filter(({ isEarlier }) => isEarlier).length;
  switch (mock.kind) {
    case "fixed":
      return { branches: [], otherwise: mock, earlierCalls };
    case "cases":
      return { ...fromCases(mock), earlierCalls };
    case "sequence": {
      const steps = (mock.sequence ?? []).map((content, position) => ({ call: position + 1, content }));
      return { branches: steps.slice(0, -1), otherwise: steps.at(-1)?.content ?? UNWRITTEN, earlierCalls };
    }
    case "schema":
      return {
        ...replaying(mocked),
        otherwise: sample(outputSchemaOf(tool), mock.seed ?? DEFAULT_SEED) ?? UNWRITTEN,
        origin: "Data made from the tool's output schema.",
        caveat: "data is not made anew for each call: there are this session's results, and one sample for the rest",
      };
    case "function":
      if (!runsJavaScript) return inPlaceOfJavaScript(mock.code ?? "", mocked);
      return {
        branches: [],
        otherwise: { javaScript: mock.code ?? "" },
        earlierCalls,
        caveat: "the mock's JavaScript runs outside the page's sandbox, so read it first if it is someone else's",
      };
  }
}

function fromCases(mock: Mock): Pick<Behaviour, "branches" | "otherwise"> {
  const branches: Branch[] = [];
  for (const [position, mockCase] of (mock.cases ?? []).entries()) {
    const { source, problem } = readCondition(mockCase.when);
    if (!source) {
      return { branches, otherwise: failure(`The condition of case ${position + 1} cannot be read: ${problem}.`) };
    }
    branches.push({ when: source, content: mockCase });
  }
  return { branches, otherwise: hasContent(mock) ? mock : UNWRITTEN };
}

function withoutMock(tool: Tool | undefined, past: PastResult[]): Behaviour {
  const work = tool?.mcp
    ? `call ${quoted(tool.mcp.tool)} on the MCP server ${quoted(tool.mcp.server)}`
    : "implement this tool";
  return {
    ...replaying(past),
    origin: `TODO: ${work}.${past.length > 0 ? " These are the results that it gave in the session." : ""}`,
    caveat: `${tool?.mcp ? "no MCP server is called" : "there is no mock"}: calls that this session answered get the same result, and others an error`,
  };
}

function inPlaceOfJavaScript(code: string, mocked: PastResult[]): Behaviour {
  return {
    ...replaying(mocked),
    origin: `TODO: translate this JavaScript. Below it are the results that it gave in the session.\n\n${code.trim()}\n`,
    caveat:
      "the mock is JavaScript, kept in a comment: calls that it answered here get the same result, and others an error",
  };
}

/** Arguments that were answered in several ways get each answer on the call that it was given on. */
function replaying(past: PastResult[]): Behaviour {
  const lastAnswers = new Map<string, ResultContent>();
  const branches: Branch[] = [];
  for (const [position, { argumentsText, result, isEarlier }] of [...past.entries()].reverse()) {
    const args = parseStrict(argumentsText).source;
    const when = args?.type === "object" ? parseStrict(`{"$eq":${args.compact}}`).source : undefined;
    if (!when) continue;
    const last = lastAnswers.get(canonicalJson(when));
    if (!last) {
      lastAnswers.set(canonicalJson(when), result);
      branches.push({ when, content: result });
    } else if (!isEarlier && (last.text !== result.text || last.isError !== result.isError)) {
      branches.push({ when, call: position + 1, content: result });
    }
  }
  const earlierCalls = past.filter(({ isEarlier }) => isEarlier).length;
  return { branches: branches.reverse(), otherwise: UNWRITTEN, earlierCalls };
}
