import { type ReactNode, useState } from "react";
import { fetchModels } from "@/lib/browser/connection-actions";
import { confirmFromContext } from "@/lib/browser/context-actions";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { factsFor, type ModelFacts, modelOf, withFacts } from "@/lib/context/model-facts";
import { formatCount } from "@/lib/schema/wording";
import type { Endpoint } from "@/lib/session/types";
import { Button } from "../ui/button";
import { Sentence } from "../ui/notice";
import { AmountField } from "./amount-field";
import { useKnownWindow } from "./use-next-request";

export function FactsFields(): ReactNode {
  const connection = useSession(({ session }) => session.connection);
  const facts = useSession(({ session }) => factsFor(session, session.connection));
  const known = useKnownWindow();
  const model = modelOf(connection);
  const bound = (name: Exclude<keyof ModelFacts, "model">): { value?: number; onChange(value?: number): void } => ({
    value: facts?.[name],
    onChange: (value) => updateSession((session) => withFacts(session, { [name]: value })),
  });
  return (
    <>
      <div key={model} className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <AmountField
          label="Context window"
          kind="tokens"
          placeholder={known ? formatCount(known.tokens) : "Not known"}
          {...bound("contextWindow")}
        />
        <AmountField label="Input price" kind="price" {...bound("inputPrice")} />
        <AmountField label="Cached input price" kind="price" placeholder="As input" {...bound("cachedPrice")} />
        <AmountField label="Output price" kind="price" {...bound("outputPrice")} />
      </div>
      <div className="wrap-anywhere flex flex-wrap items-center gap-x-2 text-muted text-xs">
        <p>
          For{" "}
          {connection.kind === "simulated" ? "the simulated model" : <code>{model || "a model without an id"}</code>}.
          Prices are US dollars per million tokens.
          {known &&
            ` Its ${known.isInputOnly ? "input limit" : "window"} is ${formatCount(known.tokens)} tokens, by ${known.source}.`}
        </p>
        {!known && connection.kind === "endpoint" && <WindowLookup endpoint={connection} />}
      </div>
    </>
  );
}

/** It goes from the screen once the window is known, so an answer that it lives to show had none. */
function WindowLookup({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const [outcome, setOutcome] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  const lookUp = async (): Promise<void> => {
    if (!(await confirmFromContext(endpoint))) return;
    setAsking(true);
    const words = await fetchModels(endpoint).then(
      () => "The endpoint's list of models gives no window for this one. Enter it above.",
      ({ message }: Error) => message,
    );
    setOutcome(words);
    setAsking(false);
  };
  return (
    <>
      <Button tone="small" className="underline" unavailable={isAsking} onClick={lookUp}>
        {isAsking ? "Looking…" : "Look up the window"}
      </Button>
      <p role="status" className="w-full whitespace-pre-line text-warn">
        {outcome && <Sentence>{outcome}</Sentence>}
      </p>
    </>
  );
}
