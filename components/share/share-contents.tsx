import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import type { SharedLink } from "@/lib/export/share";
import { hasMock } from "@/lib/loop/mocks/mock";
import { counted } from "@/lib/schema/wording";
import { hasContent } from "@/lib/session/result-content";
import type { Session } from "@/lib/session/types";

export function ShareContents({ session, counts }: { session: Session; counts: SharedLink["counts"] }): ReactNode {
  const { tools, system, connection, drafts, tests = [] } = session;
  const mocks = tools.filter(({ mock }) => hasMock(mock)).length;
  const frames = counts.frames > 0 ? ` and ${counted(counts.frames, "raw frame")}` : ", without raw frames";
  const model =
    connection.kind === "simulated"
      ? "The simulated model"
      : `${connection.model || "A model"} ${connection.kind === "endpoint" ? `at ${connection.baseUrl}` : "by name only"}`;
  const forTests =
    counts.turnsForTests > 0
      ? `, with ${counted(counts.turnsForTests, "turn")} that only tests need, from other branches`
      : "";
  const included = [
    `${counted(tools.length, "tool")} and ${counted(mocks, "mock")}`,
    counts.turns > 0 && `${counted(counts.turns, "turn")}, with their requests, responses${frames}`,
    `${model}, with the settings${system ? " and the system prompt" : ""}`,
    tools.some(({ permission, contract }) => permission ?? contract?.length) && "The tools' permissions and contracts",
    tests.length > 0 && counted(tests.length, "test") + forTests,
    counts.pastes > 0 && "The text that you pasted, whole, without its credentials",
    counts.runs > 0 && `${counted(counts.runs, "repeated run")}, with their responses and variants`,
    counts.notes > 0 && `${counted(counts.notes, "note")}, which the link plays as a guided tour`,
    (drafts.message ||
      drafts.body ||
      drafts.edits?.length ||
      drafts.writings?.length ||
      drafts.results.some(hasContent)) &&
      "What you have typed but not yet sent",
  ];
  return (
    <ul aria-label="What goes in" className="wrap-anywhere space-y-1 text-sm">
      {included.filter(Boolean).map((line) => (
        <li key={String(line)} className="flex gap-2">
          <Check aria-hidden size={14} className="mt-0.5 shrink-0 text-good" />
          {line}
        </li>
      ))}
      <li className="flex gap-2 text-muted">
        <Minus aria-hidden size={14} className="mt-0.5 shrink-0" />
        Never your keys, header values or credentials in a URL
      </li>
    </ul>
  );
}
