import { launch } from "./support/command";
import { expect, test } from "./support/fixtures";

test("the command starts on its model, and relays to a server without CORS with a key that the page never sees", async ({
  provider,
  freshBrowser,
}) => {
  provider.allowsCors = false;
  const args = ["--base-url", `${provider.url}?key=URLSECRET123`, "--model", "local-model", "--wire", "anthropic"];
  const command = await launch(args, { TOOLFIDDLE_API_KEY: "ENVSECRET456" });
  try {
    const app = await freshBrowser(command.url);
    await expect(app.page.getByRole("button", { name: /^Model: local-model/ })).toBeVisible();
    await expect(app.page).toHaveURL(`${command.origin}/`);

    provider.replyJson(401, { error: { message: "Not ENVSECRET456, nor URLSECRET123" } });
    await app.press("Send");
    await expect(app.modelTurns).toContainText("Not ••••••••, nor ••••••••");
    await app.reload();
    await app.press("Run");
    await expect(app.modelTurns.last()).toContainText("light rain");
    expect(provider.requests[2]).toMatchObject({
      url: "/v1/messages?key=URLSECRET123",
      headers: { "x-api-key": "ENVSECRET456" },
    });
    expect(await app.requestBody()).toBe(provider.requests[2].body);
    expect(await app.responseBytes()).toBe(provider.responses[1]);
    expect(await app.storedText()).not.toContain("SECRET");

    await provider.stop();
    await app.press("Retry", app.modelTurns.last());
    await expect(app.modelTurns.last()).toContainText("No connection");
    await expect(app.modelTurns.last()).toContainText("ECONNREFUSED");
  } finally {
    await command.stop();
  }
});
