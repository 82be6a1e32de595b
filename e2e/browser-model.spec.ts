import { DEFAULT_MODEL } from "@/lib/models/in-browser/default-model";
import {
  chooseBrowserModel,
  expectReady,
  pickModelFile,
  runModelFile,
  tokenPanel,
  tokenRows,
} from "./support/browser-model";
import { expect, test } from "./support/fixtures";
import { TINY_WINDOW, tinyModel } from "./support/tiny-model";

const MODEL = tinyModel();
const DOWNLOAD = "Download 639 MB and load";

test.describe.configure({ timeout: 120_000 });

/** Stands in for the hub, which also redirects. Returns what the page has asked of any other host. */
async function routeHub(app, provider) {
  const asked = [];
  await app.page.context().route(
    ({ hostname, protocol }) => protocol.startsWith("http") && hostname !== "127.0.0.1",
    (route) => {
      asked.push(route.request().url());
      return route.fulfill({ status: 302, headers: { location: provider.url, "access-control-allow-origin": "*" } });
    },
  );
  return asked;
}

const serveFile = (provider, bytes) =>
  provider.reply((response) => response.writeHead(200, { "content-length": bytes.length }).end(bytes));

const serveHalf = (provider) =>
  new Promise((resolve) =>
    provider.reply((response) =>
      response.writeHead(200, { "content-length": 4e6 }).write(Buffer.alloc(2e6), () => resolve(response)),
    ),
  );

const isCached = (app) => app.page.evaluate(async (url) => Boolean(await caches.match(url)), DEFAULT_MODEL.url);

test("a native call shows every token, tags and stop token included, and survives a link", async ({
  app,
  provider,
  freshBrowser,
}) => {
  const asked = await routeHub(app, provider);
  await runModelFile(app, MODEL);
  await app.press("Run");
  await expect(app.calls).toContainText("Schema passed");
  await expect(app.modelTurns.last()).toContainText("It rains.");
  await expect(app.modelTurns.last()).toContainText("run in a browser");
  const history = JSON.parse(await app.requestBody()).messages;
  expect(history.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
  expect(JSON.stringify(history)).not.toContain("logprob");
  expect(asked).toEqual([]);
  await app.wire.getByRole("tab", { name: "Prompt" }).click();
  await expect(app.wire).toContainText("Tiny tools: ");

  const other = await freshBrowser(await app.shareLink());
  await other.button("Earlier exchange").click();
  await other.button("Tokens").click();
  await expect(tokenRows(other)).toHaveText([
    /<tool_call>70\.0%.*20\.0%.*Hello 10\.0%/,
    /get_weather/,
    /arguments/,
    /Paris60\.0%Rome 40\.0%/,
    /}}/,
    /<\/tool_call>/,
    /<\|im_end\|>/,
  ]);
  await expect(tokenPanel(other, "Parsed from it")).toContainText('get_weather {"city": "Paris"}');
  await expect(tokenPanel(other, "Parsed from it")).toContainText("tool_calls");
});

test("it calls in the other two ways, when a call is forced, and without a stream", async ({ app }) => {
  await runModelFile(app, MODEL);
  const ways = [
    ["prompted", {}],
    ["structured", {}],
    ["native", { "Stream the response": false }],
  ];
  for (const [turn, [way, settings]] of ways.entries()) {
    await app.page.getByLabel("Way of calling").selectOption(way);
    await app.configure(settings);
    await app.message.fill("And now?");
    await app.press("Run");
    await expect(app.calls.last()).toContainText("Schema passed");
    await expect(app.modelTurns.last()).toContainText("It rains.");
    await app.button("Tokens").click();
    await expect(app.wire).toContainText(`${2 * turn + 2} of ${2 * turn + 2}`);
    await expect(tokenRows(app).last()).toContainText("<|im_end|>");
  }
  await app.configure({ "Tool choice": "only get_weather" });
  await app.send("Once more");
  await expect(app.modelTurns.last().getByRole("group", { name: "Call get_weather" })).toContainText("Paris");
});

test("a link that names it loads nothing, even when Send is pressed", async ({ app, freshBrowser, provider }) => {
  await runModelFile(app, MODEL);
  const other = await freshBrowser(await app.shareLink());
  const asked = await routeHub(other, provider);
  await other.button("Send").click();
  await expect(other.dialog).toContainText("This session used the file tiny");
  await expect(other.button(DOWNLOAD)).toBeVisible();
  await other.button("Done").click();
  await expect(other.message).toHaveValue(/Paris/);
  await expect(other.modelTurns).toHaveCount(0);
  expect(asked).toEqual([]);
});

test("tokens show live, Stop ends them, and the model answers again", async ({ app }) => {
  await runModelFile(app, MODEL);
  await app.button("Tokens").click();
  await app.message.fill("Go on for ever");
  await app.button("Send").click();
  await tokenRows(app).first().waitFor();
  await app.page.keyboard.press("Escape");
  await app.idle();
  await expect(app.modelTurns.last()).toContainText("Stopped");
  await expect(tokenRows(app).last()).toContainText("·on");
  await app.send("Paris?");
  await expect(app.calls).toContainText("Schema passed");
});

test("a character that is split over tokens arrives whole, and the missing probabilities are owned up to", async ({
  app,
}) => {
  await runModelFile(app, MODEL);
  await app.send("An emoji, please");
  await expect(app.modelTurns.last()).toContainText("Sunny😀");
  await app.button("Tokens").click();
  await expect(app.wire).toContainText("1 of 6 tokens");
});

test("a template without tools and a full window are explained", async ({ app }) => {
  await runModelFile(app, tinyModel({ knowsTools: false }));
  await app.press("Send");
  await expect(app.modelTurns.last()).toContainText("This model would never see the tools");
  await app.page.getByLabel("Way of calling").selectOption("prompted");
  await app.press("Step");
  await expect(app.calls).toContainText("Schema passed");

  await app.calls.getByRole("textbox").fill("x".repeat(TINY_WINDOW));
  await app.button("Submit result").click();
  await app.press("Step");
  await expect(app.modelTurns.last()).toContainText("The request does not fit the model's window");
  await app.button("Use the simulated model").click();
  await app.press("Step");
  await expect(app.modelTurns.last()).toContainText("not a language model");
});

test("a file that is no model, or is cut short, says so", async ({ app }) => {
  await chooseBrowserModel(app);
  await pickModelFile(app, Buffer.from("Not a model at all, but a text of some length."));
  await expect(app.alert).toContainText("tiny cannot be read as GGUF");
  await pickModelFile(app, MODEL.subarray(0, -1000));
  await expect(app.alert).toContainText(/could not be loaded.*corrupted or incomplete/, { timeout: 60_000 });
  await pickModelFile(app, MODEL);
  await expectReady(app);
  await expect(app.dialog).toContainText("Its window is 4,096 tokens");
});

test("without JSPI, as in Safari, the other build runs, and it too comes from this site", async ({ app, provider }) => {
  const asked = await routeHub(app, provider);
  await app.press("Send");
  const workers = app.page.workers();
  await Promise.all(workers.map((worker) => worker.evaluate(() => delete WebAssembly.Suspending)));
  const script = app.page.context().waitForEvent("request", (request) => /media\/wllama\..*\.js$/.test(request.url()));
  await Promise.all([script, runModelFile(app, MODEL)]);
  await app.press("Retry");
  await expect(app.modelTurns.last()).toContainText("run in a browser");
  await expect(app.calls).toContainText("Schema passed");
  expect(asked).toEqual([]);
});

test("the command's page is isolated, so the model gets threads", async ({ app }) => {
  await app.press("Send");
  const claimCores = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 });
  await Promise.all(app.page.workers().map((worker) => worker.evaluate(claimCores)));
  await runModelFile(app, MODEL);
  await app.openSettings();
  await expect(app.dialog).toContainText(/2 threads|runs on WebGPU/);
  await app.button("Done").click();
  await app.press("Retry");
  await expect(app.modelTurns.last()).toContainText("run in a browser");
  await expect(app.calls).toContainText("Schema passed");
});

test("the default is downloaded on a click, kept, loaded again on a click, and removed", async ({ app, provider }) => {
  const asked = await routeHub(app, provider);
  await chooseBrowserModel(app);
  await expect(app.button(DOWNLOAD)).toBeVisible();
  expect(asked).toEqual([]);
  serveFile(provider, MODEL);
  await app.button(DOWNLOAD).click();
  await expectReady(app);

  await app.reload();
  await app.button("Send").click();
  await app.dialog.getByRole("button", { name: /^Load \d/ }).click();
  await expectReady(app);
  await app.button("Done").click();
  await app.press("Send");
  await expect(app.modelTurns.last()).toContainText(DEFAULT_MODEL.name);
  expect(asked).toEqual([DEFAULT_MODEL.url]);

  await app.openSettings();
  await app.button("Remove from this browser").click();
  await expect(app.button(DOWNLOAD)).toBeVisible();
  await expect(app.dialog).not.toContainText("is ready");
  expect(await isCached(app)).toBe(false);
});

test("a download shows its progress, and Cancel ends it and keeps nothing", async ({ app, provider }) => {
  await routeHub(app, provider);
  await chooseBrowserModel(app);
  const held = serveHalf(provider);
  await app.button(DOWNLOAD).click();
  const response = await held;
  await expect(app.dialog).toContainText("Downloading 2 MB of 4 MB");
  const closed = new Promise((resolve) => response.on("close", resolve));
  await app.button("Cancel").click();
  await closed;
  await expect(app.button(DOWNLOAD)).toBeVisible();
  await expect(app.alert).toHaveCount(0);
  expect(await isCached(app)).toBe(false);
});

test("each failed download says why, keeps nothing and offers the simulated model", async ({
  app,
  provider,
  origin,
}) => {
  await routeHub(app, provider);
  await chooseBrowserModel(app);
  const expectFailure = async (words) => {
    await app.button(DOWNLOAD).click();
    await expect(app.alert).toContainText(words);
    expect(await isCached(app)).toBe(false);
  };
  provider.replyJson(403, {});
  await expectFailure("huggingface.co answered 403");
  serveHalf(provider).then((response) => response.socket.end());
  await expectFailure("The download broke off");
  serveFile(provider, Buffer.from("<html>Sign in to this network</html>"));
  await expectFailure("What was downloaded is not the model");
  serveFile(provider, MODEL.subarray(0, -1000));
  await expectFailure("What was downloaded is not the model");

  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1e6 });
  serveFile(provider, Buffer.alloc(4e6));
  await expectFailure("no room to keep 4 MB");

  await app.page.context().route(DEFAULT_MODEL.url, (route) => route.abort("internetdisconnected"));
  await expectFailure("huggingface.co could not be reached");
  await app.button("Use the simulated model").click();
  await app.button("Done").click();
  await app.press("Run");
  await expect(app.modelTurns.last()).toContainText("light rain");
});
