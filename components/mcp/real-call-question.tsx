import type { ReactNode } from "react";
import { useMcp } from "@/lib/browser/mcp-store";
import { asObject, tryParse } from "@/lib/json/value";
import type { McpOrigin } from "@/lib/session/types";

/** The name and the hints are the server's own, since a session can give a tool any name and any annotations. */
export function RealCallQuestion({ origin, wasTried }: { origin: McpOrigin; wasTried: boolean }): ReactNode {
  const listed = useMcp(({ servers }) =>
    servers.get(origin.server)?.listing?.tools.find(({ name }) => name === origin.tool),
  );
  return (
    <p className="wrap-anywhere">
      Really call <code className="font-mono">{origin.tool}</code> on <code className="font-mono">{origin.server}</code>
      {wasTried && " again"}?{" "}
      <span className="text-muted">{listed ? effectOf(listed.definition) : "The server does not list it."}</span>
    </p>
  );
}

function effectOf(definition: string): string {
  const { readOnlyHint, destructiveHint } = asObject(asObject(tryParse(definition)).annotations);
  if (readOnlyHint === true) return "The server says that it only reads.";
  if (destructiveHint === false) return "The server says that it adds things, and destroys none.";
  return destructiveHint
    ? "The server says that it may change or delete things."
    : "The server does not say what it changes.";
}
