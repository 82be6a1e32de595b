import { emptySession } from "@/lib/session/create";
import { encodeLink } from "@/lib/session/link/link";
import { addTurn } from "@/lib/session/tree";
import { expect, test } from "./support/fixtures";

const QUESTIONS = 30;
const PHONE = { viewport: { width: 390, height: 844 } };

/** Its turns are far taller or shorter than the list guesses before it has measured them. */
function longConversation() {
  let session = emptySession();
  for (let number = 1; number <= QUESTIONS; number++) {
    const turns = [
      { kind: "user", text: `Question ${number}` },
      { kind: "user", text: "A line.\n".repeat(22) },
      { kind: "written", setup: { tools: [] }, text: `Answer ${number}`, calls: [] },
    ];
    for (const turn of turns) session = addTurn(session, session.head, turn);
  }
  return session;
}

/** Notes the last row in view, from the first frame that shows one. The newest observer is the last thing to run before a paint. */
function watchFrames() {
  window.lastRowsSeen = new Set();
  const look = () => {
    const rows = [...document.querySelectorAll("[aria-label=Conversation] [data-index]")];
    if (rows.length === 0) return;
    const view = rows[0].parentElement.parentElement.getBoundingClientRect();
    const seen = rows.findLast((row) => {
      const { top, bottom } = row.getBoundingClientRect();
      return top < view.bottom && bottom > view.top;
    });
    if (seen || window.lastRowsSeen.size > 0) window.lastRowsSeen.add(seen?.dataset.index ?? "none");
  };
  const onFrame = () => {
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      look();
    });
    observer.observe(document.documentElement);
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
}

test("a long conversation opens on its last turn, which stays in view in every frame", async ({
  freshBrowser,
  origin,
}) => {
  const app = await freshBrowser(encodeLink(longConversation(), origin));
  await app.page.addInitScript(watchFrames);
  await app.reload();
  await expect(app.conversation.getByText(`Answer ${QUESTIONS}`)).toBeInViewport();
  await expect(app.tools).toContainText(/about [\d,]+ tokens/);
  expect(await app.page.evaluate(() => [...window.lastRowsSeen])).toEqual([String(3 * QUESTIONS)]);
});

test("on a phone, the conversation keeps its place while another pane shows", async ({ freshBrowser, origin }) => {
  const app = await freshBrowser(encodeLink(longConversation(), origin), PHONE);
  const panes = app.page.getByRole("navigation", { name: "Panes" });
  const earlier = app.conversation.getByText(`Question ${QUESTIONS - 1}`, { exact: true });
  await earlier.scrollIntoViewIfNeeded();
  await expect(earlier).toBeInViewport();

  await app.button("Tools", panes).click();
  await expect(app.tools).toContainText(/about [\d,]+ tokens/);
  await expect(app.conversation).toBeHidden();
  await app.button("Conversation", panes).click();
  await expect(earlier).toBeInViewport();
});
