import { MASK } from "@/lib/session/secrets";
import type { Connection } from "@/lib/session/types";

const word = (text: string): string => (/^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** Without an endpoint that the user has chosen, the model is left for them to fill in. */
export function commandLine(fileName: string, connection: Connection, isTrusted: boolean, repeat: number): string {
  const isKnown = connection.kind === "endpoint" && isTrusted && !connection.baseUrl.includes(MASK);
  const [url, model] = isKnown ? [connection.baseUrl, connection.model || "ID"] : ["URL", "ID"];
  const flags = `--base-url ${word(url)} --model ${word(model)} --wire ${connection.wire}`;
  return `toolfiddle test ${word(fileName)} ${flags}${repeat > 1 ? ` --repeat ${repeat}` : ""}`;
}
