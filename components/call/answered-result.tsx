import { type ReactNode, useCallback } from "react";
import { saveAsCase } from "@/lib/browser/mock-actions";
import { currentSession, updateSession, useSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import { outputSchemaOf, toolNamed } from "@/lib/loop/results";
import { type Judgement, judgeResult, receivedArguments } from "@/lib/loop/verdicts";
import type { ResultVerdict } from "@/lib/rules/verdict";
import { contentOf } from "@/lib/session/result-content";
import { editResult } from "@/lib/session/tree";
import type { ResultContent, ResultTurn } from "@/lib/session/types";
import type { Call } from "@/lib/wire/reading";
import type { Placed } from "../conversation/entries";
import { ImportBadge } from "../conversation/import-badge";
import { TurnFindings } from "../conversation/turn-findings";
import { TurnAction, TurnHeader } from "../conversation/turn-header";
import { useEdit } from "../conversation/use-edit";
import { showTraffic } from "../mcp/show-traffic";
import { ResultView } from "../result/result-view";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { useAwaited } from "../ui/use-awaited";
import { Findings } from "./findings";
import { ResultForm } from "./result-form";
import { ResultSection } from "./result-section";
import { VerdictBadge } from "./verdict-badges";

const SOURCES = {
  "hand-written": "hand-written",
  mock: "mocked",
  mcp: "from MCP",
  denial: "denied",
  validation: "from validation",
};

interface AnsweredResultProps extends Placed<ResultTurn> {
  call: Call;
  judgement: Judgement | undefined;
}

export function AnsweredResult({ turn, siblings, call, judgement }: AnsweredResultProps): ReactNode {
  const { name } = call;
  const { edited, setEdited, box } = useEdit(turn.id);
  const toolId = useSession(({ session }) => toolNamed(session.tools, name)?.id);
  const verdict = useResultVerdict(turn, name);
  const submit = (content: ResultContent): void => {
    setEdited(undefined);
    updateSession((session) => editResult(session, turn, content));
  };
  const canBeCase =
    (turn.source === "hand-written" || turn.source === "mcp") && toolId !== undefined && judgement?.json === "pass";
  const actions = !edited && (
    <>
      {canBeCase && (
        <Button
          tone="small"
          title="Make the mock answer these arguments with this result"
          onClick={() => saveAsCase(toolId, receivedArguments(call, judgement), contentOf(turn))}
        >
          {turn.mcp ? "Keep as a mock" : "Save as a case"}
        </Button>
      )}
      {turn.mcp && (
        <Button tone="small" title="Show this call's messages in Wire" onClick={() => showTraffic(turn.id)}>
          JSON-RPC
        </Button>
      )}
      <TurnAction onClick={() => setEdited(contentOf(turn))}>Edit</TurnAction>
    </>
  );
  return (
    <ResultSection>
      <TurnHeader title="Result" turnId={turn.id} siblings={siblings} actions={actions}>
        {turn.source === "imported" ? (
          <ImportBadge turnId={turn.id} imported={turn.imported} />
        ) : (
          <Badge>{SOURCES[turn.source]}</Badge>
        )}
        {turn.how && <span className="max-w-40 truncate text-muted text-xs">{turn.how}</span>}
        {turn.permission === "approved" && <Badge>approved</Badge>}
        {turn.isError && <Badge tone="bad">error</Badge>}
        {verdict?.schema && <VerdictBadge name="Output schema" outcome={verdict.schema} />}
      </TurnHeader>
      {turn.mcp && turn.mcp.tool !== name && (
        <p className="wrap-anywhere text-muted text-xs">
          The server was called as <code className="font-mono">{turn.mcp.tool}</code>.
        </p>
      )}
      {edited ? (
        <ResultForm
          name={name}
          content={edited}
          submitLabel="Use on a new branch"
          box={box}
          onChange={setEdited}
          onSubmit={() => submit(edited)}
          after={<Button onClick={() => setEdited(undefined)}>Cancel</Button>}
        />
      ) : (
        <div className="space-y-2.5">
          <ResultView label={`Returned by ${name}`} content={turn} />
          <Findings findings={verdict?.findings ?? []} />
        </div>
      )}
      <TurnFindings turn={turn} />
    </ResultSection>
  );
}

function useResultVerdict(result: ResultTurn, name: string): ResultVerdict | undefined {
  const outputSchema = useSession(({ session }) => outputSchemaOf(toolNamed(session.tools, name)));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the schema is read from the session
  const judge = useCallback(
    () => judgeResult(workerRunner, currentSession(), result, name),
    [result, name, outputSchema],
  );
  return useAwaited(result, judge);
}
