import type { ReactNode } from "react";
import { lookUpWindow } from "@/lib/browser/context-actions";
import { useContextTax } from "@/lib/browser/context-store";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { factsFor, type ModelFacts, withFacts } from "@/lib/context/model-facts";
import { formatCount } from "@/lib/schema/wording";
import { modelOf } from "@/lib/session/connection";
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

function WindowLookup({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const lookup = useContextTax((state) => (state.lookup?.endpoint === endpoint ? state.lookup : undefined));
  const isAsking = lookup !== undefined && lookup.problem === undefined;
  return (
    <>
      <Button tone="small" className="-ml-1.5 underline" unavailable={isAsking} onClick={() => lookUpWindow(endpoint)}>
        {isAsking ? "Looking…" : "Look up the window"}
      </Button>
      <p role="status" className="w-full whitespace-pre-line text-warn">
        {lookup?.problem && <Sentence>{lookup.problem}</Sentence>}
      </p>
    </>
  );
}
