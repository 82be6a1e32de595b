import { type ReactNode, useId, useState } from "react";
import { changeEndpoint, fetchModels } from "@/lib/browser/connection-actions";
import { trustEndpoint } from "@/lib/browser/endpoint-consent";
import { useSession } from "@/lib/browser/session-store";
import { readBaseUrl } from "@/lib/models/base-url";
import { findProvider } from "@/lib/models/providers";
import { counted } from "@/lib/schema/wording";
import type { Endpoint } from "@/lib/session/types";
import { Button } from "../ui/button";
import { Field } from "../ui/field";

type Listing = "loading" | string[] | Error | undefined;

export function ModelField({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const suggestionsId = useId();
  const isUnconfirmed = useSession(({ unconfirmedUrl }) => unconfirmedUrl === endpoint.baseUrl);
  const [asked, setAsked] = useState<{ baseUrl: string; listing: Listing }>();
  const listing = asked?.baseUrl === endpoint.baseUrl ? asked.listing : undefined;
  const setListing = (outcome: Listing): void => setAsked({ baseUrl: endpoint.baseUrl, listing: outcome });
  const listed = Array.isArray(listing) ? listing : undefined;
  const suggestions = listed ?? findProvider(endpoint.provider)?.models ?? [];
  const choose = (model: string): void => changeEndpoint({ model });

  const list = async (): Promise<void> => {
    if (isUnconfirmed) trustEndpoint();
    setListing("loading");
    const outcome = await fetchModels(endpoint).catch((error: Error) => error);
    setListing(outcome);
    if (Array.isArray(outcome) && outcome.length === 1 && !endpoint.model) choose(outcome[0] ?? "");
  };
  const fromElsewhere = `This address came in a link or file. Listing its models contacts ${readBaseUrl(endpoint.baseUrl)?.origin}.`;
  return (
    <Field
      label="Model id"
      hint={isUnconfirmed ? fromElsewhere : "Any id can be typed."}
      problem={listing instanceof Error ? listing.message : undefined}
    >
      {(control) => (
        <>
          <div className="flex items-center gap-2">
            <input
              {...control}
              className="control font-mono"
              list={suggestionsId}
              spellCheck={false}
              autoComplete="off"
              value={endpoint.model}
              onChange={({ target }) => choose(target.value)}
            />
            <Button unavailable={listing === "loading"} onClick={list}>
              {listing === "loading" ? "Listing…" : "List models"}
            </Button>
          </div>
          <datalist id={suggestionsId}>
            {suggestions.map((model) => (
              <option key={model} value={model} />
            ))}
          </datalist>
          {listed && (
            <select
              aria-label="Listed models"
              className="control"
              value=""
              onChange={({ target }) => choose(target.value)}
            >
              <option value="">
                {listed.length > 0 ? `Choose from ${counted(listed.length, "model")}` : "The endpoint lists no models"}
              </option>
              {listed.map((model) => (
                <option key={model}>{model}</option>
              ))}
            </select>
          )}
        </>
      )}
    </Field>
  );
}
