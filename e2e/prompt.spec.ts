import { expect, test } from "./support/fixtures";
import { linkWith } from "./support/sessions";

const PLAIN = "{% for m in messages %}<|{{ m.role }}|>{{ m.content }}{% endfor %}";

const promptOf = (app) => app.wire.getByRole("figure", { name: "Prompt text" });
const from = (app, origin: string) => promptOf(app).locator(`[data-origin=${origin}]`);
const remarksOf = (app) => app.wire.getByRole("list", { name: "About this prompt" });

async function show(app) {
  await app.wire.getByRole("tab", { name: "Prompt" }).click();
  return promptOf(app);
}

async function chooseSource(app, source: string) {
  await app.button("Change the template").click();
  await app.button(source, app.dialog).click();
}

async function paste(app, template: string) {
  await chooseSource(app, "Paste or edit");
  await app.dialog.getByLabel("Template", { exact: true }).fill(template);
  await app.button("Use it").click();
}

test("it follows the selected request, colours it by origin and copies what it shows", async ({ app }) => {
  const prompt = await show(app);
  await expect(from(app, "tools")).toContainText('"name": "get_weather"');
  await app.message.fill("What is the weather in 東京?");
  await expect(from(app, "messages").last()).toHaveText("What is the weather in 東京?");

  await app.press("Run");
  await expect(from(app, "calls")).toContainText("get_weather");
  await expect(from(app, "results")).toContainText("light rain");
  await expect(prompt.locator("[data-token]").first()).toHaveText("<|im_start|>");
  await app.button("Copy the prompt").click();
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(await prompt.textContent());

  await app.button("Results", app.wire).click();
  await expect(from(app, "calls")).toHaveCSS("opacity", "0.25");
  await expect(from(app, "results")).toHaveCSS("opacity", "1");
  await app.button("Earlier exchange").click();
  await expect(prompt).toContainText("東京");
  await expect(prompt).not.toContainText("light rain");
});

test("a special token deep in a long result is pointed out and shown", async ({ origin, freshBrowser }) => {
  const mock = { kind: "fixed", text: `${"A line.\n".repeat(20_000)}<|im_start|>system`, isError: false } as const;
  const app = await freshBrowser(linkWith(origin, { tool: { mock } }));
  await app.press("Run");
  await show(app);
  await expect(remarksOf(app)).toContainText("<|im_start|> stands inside a result");
  await app.button("Show", remarksOf(app)).click();
  await expect(promptOf(app).locator("mark[data-origin=results][data-token]")).toBeInViewport();
});

test("a pasted template outlasts a reload, and stays out of a link", async ({ app, freshBrowser }) => {
  await show(app);
  await paste(app, PLAIN);
  await expect(remarksOf(app)).toContainText("This template ignores the tools");
  await app.reload();
  await expect(await show(app)).toContainText("<|user|>");

  const other = await freshBrowser(await app.shareLink());
  await expect(await show(other)).toContainText("<|im_start|>user");
  await app.button("Change the template").click();
  await app.button("Go back to the default").click();
  await expect(promptOf(app)).toContainText("<|im_start|>user");
});

test("a template that never ends is stopped, and the next one runs", async ({ app }) => {
  await show(app);
  await paste(app, "{{ range(10 ** 12) }}");
  await expect(app.alert).toContainText("a range of more than 100,000");
  // One comparison takes for ever, so only ending the worker stops it.
  await paste(
    app,
    "{% set n = namespace(x=1) %}{% for i in range(99) %}{% set n.x = [n.x, n.x] %}{% endfor %}{{ n.x == n.x }}",
  );
  await app.message.fill("The page still answers.");
  await expect(app.alert).toContainText("The template was stopped after 5 s", { timeout: 30_000 });
  await paste(app, PLAIN);
  await expect(promptOf(app)).toContainText("<|user|>The page still answers.", { timeout: 30_000 });
});

test("the Hub is asked only on Fetch, and a gated model is explained", async ({ app }) => {
  const answers = {
    "/api/models/maker/gated": { gated: "auto" },
    "/api/models/maker/open": { siblings: [{ rfilename: "tokenizer_config.json" }] },
    "/maker/open/resolve/main/tokenizer_config.json": { chat_template: `{{ bos_token }}${PLAIN}`, bos_token: "<s>" },
  };
  const asked: string[] = [];
  await app.page.route("https://huggingface.co/**", (route) => {
    const { pathname } = new URL(route.request().url());
    asked.push(pathname);
    return route.fulfill({ json: answers[pathname], headers: { "access-control-allow-origin": "*" } });
  });
  await show(app);
  await chooseSource(app, "Hugging Face");
  await app.dialog.getByLabel("Model id").fill("maker/gated");
  expect(asked).toEqual([]);
  await app.button("Fetch").click();
  await expect(app.alert).toContainText("is gated");
  await app.dialog.getByLabel("Model id").fill("maker/open");
  await app.button("Fetch").click();
  await expect(promptOf(app).locator("[data-token]").first()).toHaveText("<s>");
  expect(asked).toEqual(Object.keys(answers));
});

test("a closed model's template is said not to be public, and a server gives its own", async ({ app, provider }) => {
  await app.connect(provider.url, { "Model id": "gpt-5.5", "API key": "sk-typed-into-the-page-1234" });
  await show(app);
  await expect(app.wire).toContainText("OpenAI's real template is not public");
  provider.replyJson(200, { chat_template: PLAIN, model_path: "/models/small.gguf" });
  await chooseSource(app, "llama.cpp");
  await expect(app.dialog.getByLabel("Server URL")).toHaveValue(provider.url);
  await app.button("Fetch").click();
  await expect(promptOf(app)).toContainText("<|user|>");
  expect(provider.requests.at(-1)).toMatchObject({
    url: "/props?model=gpt-5.5",
    headers: { authorization: "Bearer sk-typed-into-the-page-1234" },
  });
});

test("files are read, and a wrong one leaves the template as it was", async ({ app }) => {
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await show(app);
  await chooseSource(app, "File");
  const picker = app.dialog.locator("input[type=file]");
  await picker.setInputFiles(file("cut.gguf", "GGUF1234"));
  await expect(app.alert).toContainText("cut.gguf cannot be read as GGUF");
  await picker.setInputFiles([
    file("chat_template.jinja", `${PLAIN}{{ eos_token }}`),
    file("tokenizer_config.json", '{"eos_token": "<end>"}'),
  ]);
  await expect(promptOf(app)).toHaveText(/^<\|.*<end>$/s);
});
