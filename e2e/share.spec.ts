import { randomBytes } from "node:crypto";
import { decodeLink } from "@/lib/session/link/link";
import { expect, test } from "./support/fixtures";
import { chatFrame, TEXT_END } from "./support/provider";
import { linkWith, SEARCH_QUESTION } from "./support/sessions";

test("a key in the field, a header, the URL and an echoed error is in no link, export or stored session", async ({
  app,
  provider,
}) => {
  const planted = ["PLANTEDfieldKEY", "PLANTEDheaderVALUE", "PLANTEDquery/KEY"];
  await app.connect(`${provider.url}?api-key=${encodeURIComponent(planted[2])}&api-version=1`, {
    "API key": planted[0],
  });
  await app.openSettings();
  await app.button("Add header").click();
  await app.button("Done").click();
  await app.configure({ "Header name": "X-Team-Token", "Header value": planted[1] });

  provider.reply((response, { headers, url }) => {
    const message = `Refused ${headers.authorization} ${headers["x-team-token"]} ${url} ${planted[2]}`;
    response
      .writeHead(401, { "x-request-id": planted[0], "x-echo": planted[1] })
      .end(JSON.stringify({ error: { message } }));
  });
  await app.press("Send");
  await expect(app.modelTurns).toContainText("Refused Bearer ••••••••");
  for (const secret of planted) expect(decodeURIComponent(JSON.stringify(provider.requests[0]))).toContain(secret);

  const held = provider.holdStream(`${chatFrame({ content: "Hm" })}data: {"error":{"message":"Bad key PLANTEDfi`);
  await app.button("Retry").click();
  await expect(app.modelTurns).toContainText("Hm");
  expect(await app.storedText()).not.toContain("PLANTED");
  (await held).end('eldKEY"}}\n\n');
  await expect(app.modelTurns).toContainText("Bad key ••••••••");

  await app.connect(provider.url.replace("://", "://user:PLANTEDpassword@"));
  await app.press("Retry");
  expect(provider.requests[2].headers.authorization).toBe(`Basic ${btoa("user:PLANTEDpassword")}`);
  await app.wire.getByRole("tab", { name: "Request" }).click();
  await expect(app.wire).toContainText("x-team-token: ••••••••");

  await app.button("Share").click();
  await app.dialog.getByLabel(/other branches/).check();
  await expect(app.dialog).toContainText("4 turns");
  const inLink = JSON.stringify(decodeLink(await app.link.inputValue()));
  const inSharedFile = await app.downloadFrom(app.button("Download as a file"));
  await app.button("Close").click();
  await app.openSessions();
  const inExport = await app.downloadFrom(app.button("Export"));
  for (const text of [inLink, inSharedFile, inExport, await app.storedText()]) {
    expect(text).toContain("Refused Bearer");
    expect(text).not.toContain("PLANTED");
    expect(text).not.toContain(btoa("user:PLANTEDpassword"));
  }
  expect(await app.page.evaluate(() => JSON.stringify(localStorage) + document.body.textContent)).not.toContain(
    "PLANTED",
  );
});

test("a key is bound to its origin, and outlives the tab only if asked to", async ({ app, provider, origin }) => {
  await app.connect(provider.url, { "API key": "key-for-this-origin" });
  await app.configure({ "Base URL": provider.url.replace("127.0.0.1", "localhost") });
  await app.openSettings();
  await expect(app.dialog.getByLabel("API key")).toHaveValue("");
  await app.button("Done").click();
  await app.configure({ "Base URL": provider.url });
  await app.reload();
  await app.press("Send");
  expect(provider.requests[0].headers.authorization).toBe("Bearer key-for-this-origin");

  const keyInNewTab = async () => {
    const tab = await app.page.context().newPage();
    await tab.goto(origin);
    await tab.getByRole("button", { name: /^Model:/ }).click();
    return tab.getByLabel("API key").inputValue();
  };
  expect(await keyInNewTab()).toBe("");
  await app.configure({ "Remember on this device, not just in this tab": true });
  expect(await keyInNewTab()).toBe("key-for-this-origin");
  await app.configure({ "Remember on this device, not just in this tab": false });
  expect(await keyInNewTab()).toBe("");
});

test("Share points out what looks like a secret, and redacts it unless told not to", async ({ app }) => {
  const secret = "sk-proj-abcdefghij0123456789";
  await app.send(`My key is ${secret}, what's the weather in Oslo?`);
  await app.button("Share").click();
  await expect(app.dialog).toContainText("sk-pro… in a message looks like a secret");
  expect(JSON.stringify(decodeLink(await app.link.inputValue()))).not.toContain(secret);
  await app.dialog.getByLabel("Redact what looks secret").uncheck();
  expect(JSON.stringify(decodeLink(await app.link.inputValue()))).toContain(secret);
});

test("a link holds only the visible branch, and can be edited and continued", async ({ app, freshBrowser }) => {
  await app.send("What's the weather in Reykjavik?");
  await app.button("Edit").first().click();
  await app.page.getByLabel("Edited text").fill("What's the weather in Oslo?");
  await app.press("Ask on a new branch");
  const link = await app.shareLink();
  expect(JSON.stringify(decodeLink(link))).not.toContain("Reykjavik");

  const other = await freshBrowser(link);
  await expect(other.phase).toHaveText("Execution");
  await other.tools.getByRole("tab", { name: "Mock" }).click();
  await other.pasteInEditor('{"conditions": "fog"}');
  await other.press("Run");
  await expect(other.modelTurns.last()).toContainText("fog");
  await other.reload();
  await expect(other.modelTurns).toHaveCount(2);
  expect(other.page.url()).not.toContain("#");
});

test("a link's endpoint is not contacted until the user agrees, not even after a reload", async ({
  app,
  provider,
  freshBrowser,
}) => {
  await app.connect(provider.url);
  const other = await freshBrowser(await app.shareLink());
  await other.reload();
  await other.button("Run").click();
  await other.press("Cancel");
  await expect(other.message).toHaveValue(/Paris/);
  expect(provider.contacts).toBe(0);
});

test("on localhost Share says who can open the link, and a link from any host can be pasted", async ({
  app,
  origin,
  freshBrowser,
}) => {
  await app.press("Run");
  await app.button("Share").click();
  await expect(app.dialog).toContainText("only for someone who runs Toolfiddle there too");
  await app.dialog.getByLabel("Public address").fill("https://example.com/fiddle/");
  await expect(app.link).toHaveValue(/^https:\/\/example\.com\/fiddle\/#s=/);
  await app.button("Copy").click();
  const copied = await app.page.evaluate(() => navigator.clipboard.readText());

  const other = await freshBrowser(origin);
  await other.importText(`Look at this: ${copied}`);
  await expect(other.modelTurns.last()).toContainText("light rain");
});

test("a very long link says so, and offers a file or a link without frames", async ({
  app,
  provider,
  freshBrowser,
}) => {
  await app.connect(provider.url);
  const padded = Array.from({ length: 600 }, () =>
    chatFrame({ content: "la " }).replace("{", `{"obfuscation":"${randomBytes(12).toString("hex")}",`),
  );
  provider.replyStream(padded.join("") + TEXT_END);
  await app.press("Send");
  await app.button("Share").click();
  await expect(app.dialog).toContainText("This link is very long");
  expect(
    JSON.parse(await app.downloadFrom(app.button("Use a file instead"))).turns[1].exchange.response.body,
  ).toContain(padded[599]);
  await app.button("Shorten it: leave out the raw frames").click();
  const link = await app.link.inputValue();
  expect(link.length).toBeLessThan(2000);

  const other = await freshBrowser(link);
  await expect(other.modelTurns).toContainText("la ".repeat(600).trim());
  await expect(other.wire).toContainText("The raw frames were left out");
});

test("a cut, damaged or newer link gets a clear message, and the open session stays", async ({ app }) => {
  await app.press("Run");
  const link = await app.shareLink();
  const flipped = link.at(-40) === "A" ? "B" : "A";
  const faults = [
    [link.slice(0, -40), /cut short/],
    [link.slice(0, -40) + flipped + link.slice(-39), /damaged/],
    [link.replace("#s=1.", "#s=9."), /newer/],
  ];
  for (const [faulty, message] of faults) {
    await app.page.goto(faulty);
    await expect(app.alert).toHaveText(message);
    await expect(app.modelTurns).toHaveCount(2);
  }
});

test("Send that is pressed while a link is being opened gives way to it", async ({ app, origin }) => {
  await app.page.evaluate(
    (hash) => {
      addEventListener("hashchange", () => document.querySelector<HTMLElement>("[title^='Send']").click());
      location.hash = hash;
    },
    new URL(linkWith(origin)).hash,
  );
  await expect(app.message).toHaveValue(SEARCH_QUESTION);
  await app.press("Send");
  await expect(app.calls).toContainText("search_docs");
});
