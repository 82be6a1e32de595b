import { expect, test } from "vitest";
import { send } from "@/lib/loop/drive";
import { inlineHost } from "@/lib/loop/testing";
import { exampleSession } from "@/lib/session/create";
import { withMessageDraft } from "@/lib/session/drafts";
import { callsOf } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";

test.each(["Washington, D.C.", "St. Louis", "L.A."])("the full stops in %s stay in the name", async (city) => {
  const host = inlineHost(withMessageDraft(exampleSession(), `How hot is it in ${city}?`));
  await send(host);
  const calls = callsOf(readingOf(host.session().turns[1]));
  expect(calls.map(({ argumentsText }) => JSON.parse(argumentsText))).toEqual([{ city }]);
});
