import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readImport } from "@/lib/import/read-import";
import { canonicalText } from "@/lib/json/canonical";
import { composeRequest } from "@/lib/models/compose/compose";
import { planRequest } from "@/lib/models/compose/plan";
import { admitSession } from "@/lib/session/admit";
import { WIRE_IDS } from "@/lib/session/constants";
import { corpusPath } from "./corpus";

const read = (file) => readFileSync(corpusPath("recordings", file), "utf8");
const accepted = JSON.parse(read("index.json")).filter(({ request, status }) => request && status === 200);

/** As a curl command, since the URL alone tells some providers, and Gemini's model. */
function imported({ request, url }) {
  const { session } = readImport(
    `curl '${new URL(url, "http://localhost:1")}' -d '${read(request).replaceAll("'", "'\\''")}'`,
  );
  return admitSession(JSON.parse(JSON.stringify(session)));
}

test.each(accepted)("$request is the same when it is imported and composed again", async (entry) => {
  const { body } = await composeRequest(planRequest(imported(entry)));
  expect(JSON.parse(body)).toEqual(JSON.parse(read(entry.request)));
  expect(canonicalText(body)).toBe(canonicalText(read(entry.request)));
});

test.each(accepted)("$request keeps its calls and results in each other format", async (entry) => {
  const session = imported(entry);
  const results = session.turns.filter(({ kind }) => kind === "result");
  for (const wire of WIRE_IDS.filter((other) => other !== entry.wire)) {
    const { body, changes } = await composeRequest(
      planRequest({ ...session, connection: { kind: "simulated", wire } }),
    );
    const again = readImport(body).session;
    expect(again.turns.filter(({ kind }) => kind === "result")).toHaveLength(results.length);
    expect(changes.join("\n")).toContain("Imported messages are written anew");
  }
});
