import type { ReactNode } from "react";
import { useContextTax } from "@/lib/browser/context-store";
import { Dialog } from "../ui/dialog";
import { Notice, Sentence } from "../ui/notice";
import { FactsFields } from "./facts-fields";
import { Growth } from "./growth";
import { NextSummary } from "./next-summary";
import { OverflowNotice } from "./overflow-notice";
import { useNextRequest } from "./use-next-request";

export function ContextDialog(): ReactNode {
  const next = useNextRequest();
  const problem = useContextTax((state) => state.problem);
  return (
    <Dialog
      isWide
      title="Context"
      description="Every request sends the tools and the whole conversation again. Figures are estimates, unless a provider reported them."
    >
      <Section title="Next request">
        {next && <NextSummary next={next} />}
        {!next && (
          <Notice tone={problem ? "warn" : "neutral"}>
            <Sentence>{problem ?? "Estimating…"}</Sentence>
          </Notice>
        )}
      </Section>
      <Section title="Window and prices">
        <FactsFields />
      </Section>
      {next?.overflow && <OverflowNotice overflow={next.overflow} split={next.estimate.split} />}
      <Section title="Turn by turn">
        <Growth />
      </Section>
    </Dialog>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="space-y-2 not-first:border-t not-first:pt-4">
      <h3 className="font-semibold text-sm">{title}</h3>
      {children}
    </section>
  );
}
