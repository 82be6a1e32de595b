import { Play, Square } from "lucide-react";
import { type ReactNode, useEffect, useId, useState } from "react";
import { changeMock } from "@/lib/browser/mock-actions";
import { useSession } from "@/lib/browser/session-store";
import { toolChecker } from "@/lib/browser/workers/tool-checker";
import { outputSchemaOf } from "@/lib/loop/results";
import type { Tool } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";
import { Button } from "../../ui/button";
import { TextBox } from "../../ui/text-box";
import { spacedJson } from "../spaced-json";
import { latestArguments } from "../starters";
import type { MockProps } from "./editor-props";
import { NumberField } from "./number-field";
import { TrialView } from "./trial-view";
import { useTrial } from "./use-trial";

export function TryPanel({ tool, mock }: MockProps): ReactNode {
  const argumentsId = useId();
  const sample = useSampleArguments(tool);
  const [typed, setTyped] = useState<string>();
  const [callNumber, setCallNumber] = useState(1);
  const { latest, isRunning, start, stop, clear } = useTrial();
  const argumentsText = typed ?? sample;
  const countsCalls = mock.kind === "sequence" || mock.kind === "function";

  const tryMock = async (): Promise<void> => {
    const outputSchema = outputSchemaOf(tool);
    const outcome = await start({ mock, argumentsText, outputSchema, earlierCalls: callNumber - 1 });
    // Pressing Try again and again walks through the steps.
    const steps = mock.kind === "sequence" ? (mock.sequence?.length ?? 0) : 0;
    if (outcome.kind === "result" && steps > 0) setCallNumber(callNumber < steps ? callNumber + 1 : 1);
  };
  const Icon = isRunning ? Square : Play;
  return (
    <section aria-label="Try the mock" className="flex max-h-[55%] shrink-0 flex-col border-t bg-sunken">
      <div role="status" aria-busy={isRunning} className="min-h-0 overflow-y-auto">
        {latest?.request.mock.kind === mock.kind && (
          <TrialView trial={latest} isStale={isRunning || latest.request.mock !== mock} onClose={clear} />
        )}
      </div>
      <div className="-mt-px shrink-0 space-y-2.5 border-t px-3.5 pt-2 pb-3">
        <label htmlFor={argumentsId} className="mb-1 block text-muted text-xs">
          Sample arguments
        </label>
        <div className="flex items-start gap-2">
          <TextBox
            id={argumentsId}
            spellCheck={false}
            rows={1}
            value={argumentsText}
            onText={setTyped}
            // A sample that arrives late must not change the text under the cursor.
            onFocus={() => setTyped(argumentsText)}
            className="control code field-sizing-content block max-h-24 resize-none py-[5px]! text-[12.5px]!"
          />
          <Button aria-label={isRunning ? "Stop trying" : "Try"} onClick={isRunning ? stop : tryMock} className="w-18">
            <Icon aria-hidden size={12} /> {isRunning ? "Stop" : "Try"}
          </Button>
        </div>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <NumberField
            label="Delay"
            unit="ms"
            value={mock.delayMs ?? 0}
            onChange={(delayMs) => changeMock(tool.id, () => ({ delayMs: delayMs || undefined }))}
          />
          {countsCalls && <NumberField label="As call" least={1} value={callNumber} onChange={setCallNumber} />}
        </div>
      </div>
    </section>
  );
}

/** Those of the tool's latest real call, or else some that fit its schema. */
function useSampleArguments(tool: Tool): string {
  const real = useSession(({ session }) => latestArguments(session, tool));
  const [madeUp, setMadeUp] = useState("{}");
  const parameters = readDefinition(tool.definition).definition?.parameters;
  useEffect(() => {
    if (real !== undefined || !parameters) return;
    // Without a sample, the box keeps `{}` for the user to fill in.
    toolChecker.check("sampleArguments", parameters).then(setMadeUp, () => undefined);
  }, [real, parameters]);
  return real ?? spacedJson(madeUp);
}
