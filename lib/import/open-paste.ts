import { emptySession } from "@/lib/session/create";
import type { Session } from "@/lib/session/types";
import { readResponse } from "@/lib/wire/reader";
import { land } from "./landing/land";
import { landingOf } from "./landing/landing";
import type { Found } from "./recognise/found";

/** A paste as a new session. Of several exchanges, it opens the last that was refused, or else the last. */
export function sessionFromPaste(text: string, { exchanges }: Found): Session {
  const refused = exchanges.findLastIndex(
    ({ response }) => response && readResponse(response.wire, response.text).error,
  );
  const exchange = refused === -1 ? exchanges.length - 1 : refused;
  const found = exchanges[exchange] ?? exchanges[0];
  const landing = landingOf(found);
  const title = `Imported ${found.description.replace(/^an? /, "").replace(/(,| with ).*/, "")}`;
  return land({ ...emptySession(), title, connection: landing.connection }, landing, { paste: { text, exchange } });
}
