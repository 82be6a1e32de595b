import { readIn } from "../citations";
import { MORE_PROBLEMS, type Voice, violationSentences } from "../sentences";
import type { ResultRule } from "./subject";

const OF_THE_TOOL: Voice = { whole: "The result", wrote: "The tool returned", omitted: "The result leaves it out" };

const WEATHER = '{"type":"object","properties":{"celsius":{"type":"number"}},"required":["celsius"]}';

export const outputSchema: ResultRule = {
  id: "result/output-schema",
  severity: "warning",
  explanation:
    "The tool's `outputSchema` promises a shape that this result does not have. A model reads it anyway, but a client that validates results refuses it. Mend the result or the schema, or mark the result as an error, which is exempt.",
  source: readIn("the MCP specification, 2026-07-28"),
  examples: {
    passing: [
      { text: '{"celsius":18}', isError: false, outputSchema: WEATHER },
      { text: "No such city.", isError: true, outputSchema: WEATHER },
      { text: "Mild.", isError: false, outputSchema: '{"type":"string"}' },
    ],
    failing: [
      { text: '{"celsius":"mild"}', isError: false, outputSchema: WEATHER },
      { text: "Mild.", isError: false, outputSchema: WEATHER },
    ],
  },
  find({ fit }) {
    if (!fit) return [];
    if ("notJson" in fit)
      return [{ message: `The result is not JSON, which \`outputSchema\` asks for: ${fit.notJson}.` }];
    if ("schemaProblem" in fit) {
      return [{ message: `The result was not checked, because \`outputSchema\` is faulty: ${fit.schemaProblem}.` }];
    }
    const reports = fit.violations.map((violation) => ({
      message: violationSentences(violation, OF_THE_TOOL),
      path: violation.path,
    }));
    return fit.hasMore ? [...reports, { message: MORE_PROBLEMS }] : reports;
  },
};
