import type { Page } from "@playwright/test";

export const SHOWN_MARK = "bench:shown";

const TIME_LIMIT_MS = 300_000;

/** How a page tells that it has what was asked for. */
export interface Sign {
  selector: string;
  /** Part of the text of an element that matches. */
  text?: string;
  /** It is looked for only when this attribute changes somewhere, and not whenever any content does. */
  attribute?: string;
}

export const TURN_END: Sign = { selector: '[aria-label="Conversation"][aria-busy="false"]', attribute: "aria-busy" };

/**
 * Gives a wait that reports the time from the last press, or choice of a file, until the sign was painted, or with
 * "input", until the first paint after text was put in. Nothing polls, because Playwright's own queries would run on
 * the thread that is being measured.
 */
export async function watchPaint(page: Page, sign: Sign | "input"): Promise<() => Promise<number>> {
  const watch = await page.evaluateHandle(watchInPage, { sign, mark: SHOWN_MARK, timeLimitMs: TIME_LIMIT_MS });
  return () => watch.evaluate(({ sincePress }) => sincePress);
}

/** The time from the start of a navigation until the sign was painted. */
export async function timeLoad(page: Page, sign: Sign, navigate: () => Promise<unknown>): Promise<number> {
  const watch = JSON.stringify({ sign, mark: SHOWN_MARK, timeLimitMs: TIME_LIMIT_MS, fromNavigation: true });
  await using _script = await page.addInitScript(`globalThis.benchLoad = (${watchInPage})(${watch})`);
  await navigate();
  return await page.evaluate<number>("benchLoad.sincePress");
}

interface Watch {
  sign: Sign | "input";
  mark: string;
  timeLimitMs: number;
  fromNavigation?: boolean;
}

function watchInPage({ sign, mark, timeLimitMs, fromNavigation }: Watch): { sincePress: Promise<number> } {
  let pressedAt = Number.NaN;
  const start = ({ type, target, timeStamp }: Event): void => {
    // An event's stamp is from before it waited for the main thread.
    if (type !== "change" || (target as HTMLInputElement).type === "file") pressedAt = timeStamp;
  };
  for (const type of ["pointerdown", "keydown", "change"]) addEventListener(type, start, { capture: true });

  // A change made in an animation frame is painted in that frame, which `requestAnimationFrame` would miss.
  const afterPaint = (report: () => void): void => {
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      scheduler.postTask(report, { priority: "user-blocking" });
    });
    observer.observe(document.body);
  };

  const whenSeen = ({ selector, text, attribute }: Sign, onSeen: () => void): void => {
    const observer = new MutationObserver(() => {
      const elements = [...document.querySelectorAll(selector)];
      if (!elements.some((element) => !text || element.textContent.includes(text))) return;
      observer.disconnect();
      onSeen();
    });
    const changes = attribute ? { attributeFilter: [attribute] } : { childList: true, characterData: true };
    observer.observe(document, { subtree: true, ...changes });
  };

  const sincePress = new Promise<number>((resolve, reject) => {
    const report = (): void => {
      resolve(performance.now() - (fromNavigation ? 0 : pressedAt));
      performance.mark(mark);
    };
    const finish = (): void => afterPaint(report);
    if (sign === "input") addEventListener("input", finish, { capture: true, once: true });
    else whenSeen(sign, finish);
    setTimeout(
      () => reject(new Error(`${JSON.stringify(sign)} did not come in ${timeLimitMs / 1000} s.`)),
      timeLimitMs,
    );
  });
  return { sincePress };
}
