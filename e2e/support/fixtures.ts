import { type BrowserContext, type BrowserContextOptions, test as base, expect } from "@playwright/test";
import { launch } from "./command";
import { Playground } from "./playground";
import { Provider } from "./provider";

interface Fixtures {
  /** A first visit. It has no token, so the page is on its own, as on a static host. */
  app: Playground;
  provider: Provider;
  /** Opens a URL in a browser that has never seen Toolfiddle. */
  freshBrowser(url: string, options?: BrowserContextOptions): Promise<Playground>;
}

export const test = base.extend<Fixtures, { origin: string }>({
  origin: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
    async ({}, use) => {
      const command = await launch();
      await use(command.origin);
      await command.stop();
    },
    { scope: "worker" },
  ],

  async freshBrowser({ browser }, use) {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (url, options) => {
      const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
      context.on("console", (message) => {
        if (/Content Security Policy|Hydration|Minified React/.test(message.text())) faults.push(message.text());
      });
      return new Playground(await context.newPage()).open(url);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },

  async app({ origin, freshBrowser }, use) {
    await use(await freshBrowser(origin));
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  async provider({}, use) {
    const provider = await new Provider().start();
    await use(provider);
    await provider.stop();
  },
});

export { expect };
