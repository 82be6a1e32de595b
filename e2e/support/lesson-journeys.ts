import { findLesson } from "@/lib/lessons/lessons";
import { expect } from "./fixtures";
import type { Learner } from "./learner";
import type { Playground } from "./playground";

const definitionIn = (slug) => findLesson(slug).session().tools[0].definition;

/** A move for each step. Where a wrong attempt is tempting, it comes first. */
export const JOURNEYS: Record<string, (app: Playground, learner: Learner) => (() => Promise<unknown>)[]> = {
  "a-call-is-only-text": (app, learner) => [
    () => app.press("Send"),
    async () => {
      await app.button("Bytes").click();
      await learner.isStillAt(2);
      await app.button("Assembled").click();
      await expect(app.wire).toContainText('"content": null');
      await expect(app.wire).toContainText('"finish_reason": "tool_calls"');
    },
    () => app.button("city").click(),
    async () => {
      await app.button("Edit", app.modelTurns).click();
      await app.page.getByLabel("Arguments of call 1").fill('{"city": "Atlantis"}');
      await learner.isStillAt(4);
      await app.button("Use on a new branch").click();
    },
  ],

  "be-the-code": (app, learner) => [
    () => app.press("Send"),
    () => learner.answer("41 degrees and snowing"),
    () => app.press("Step"),
    () => app.press("Send"),
    async () => {
      await learner.answer("Sunny");
      await app.press("Step");
      await learner.isStillAt(5);
      await learner.answer("Foggy", { call: app.calls.first() });
      await app.press("Step");
    },
  ],

  "four-formats": (app, learner) => {
    const sendIn = (wire, words) => async () => {
      await app.configure({ "Wire format": wire });
      await app.press("Send");
      await expect(app.wire).toContainText(words);
    };
    return [
      () => app.press("Send"),
      async () => {
        await app.press("Send");
        await learner.isTold("not in OpenAI Responses");
        await app.configure({ "Wire format": "openai-responses" });
        await learner.retry();
        await expect(app.wire).toContainText('"call_id"');
      },
      sendIn("anthropic", '"stop_reason": "tool_use"'),
      sendIn("gemini", '"finishReason": "STOP"'),
      async () => {
        await learner.openTab("Request");
        await learner.isStillAt(5);
        await app.press("Run");
        await expect(app.wire).toContainText("functionResponse");
      },
    ];
  },

  "what-the-model-reads": (app, learner) => {
    const prompt = app.wire.getByRole("figure", { name: "Prompt text" });
    return [
      () => app.press("Send"),
      async () => {
        await learner.openTab("Prompt");
        await expect(prompt).toContainText("Get the current weather");
      },
      async () => {
        await app.press("Run");
        await expect(prompt).toContainText("light rain");
      },
      async () => {
        await app.tools.getByLabel("Offer get_weather").uncheck();
        await app.press("Send");
        await expect(prompt).not.toContainText("get_weather");
      },
    ];
  },

  "no-api-needed": (app, learner) => [
    async () => {
      await app.press("Send");
      await learner.isTold("came another way");
      await app.page.getByLabel("Way of calling").selectOption("prompted");
      await learner.retry();
      await expect(app.modelTurns).toContainText("<tool_call>");
    },
    async () => {
      await app.press("Run");
      await learner.openTab("Request");
    },
    async () => {
      await app.page.getByLabel("Way of calling").selectOption("structured");
      await app.press("Send");
    },
    () => app.press("Run"),
    async () => {
      await app.press("Run");
      await learner.isStillAt(5);
      await app.button("Approve").click();
      await expect(app.calls).toContainText("refunded");
      await app.press("Run");
    },
  ],

  descriptions: (app, learner) => {
    const describe = (words) => learner.editDefinition(definitionIn("descriptions"), '"Search"', `"${words}"`);
    return [
      () => app.press("Send"),
      () => describe("A really very good tool indeed"),
      async () => {
        await learner.retry();
        await learner.isTold("still did not choose");
        await describe("Search our own help centre: refund policy, delivery and other questions from customers.");
        await learner.retry();
      },
      () => app.press("Send"),
    ];
  },

  "wrong-arguments": (app, learner) => [
    async () => {
      await app.press("Send");
      await expect(app.calls).toContainText('"true"');
    },
    async () => {
      await app.button("Send the error").click();
      await expect(app.calls).toContainText("from validation");
      await app.press("Step");
    },
    async () => {
      await expect(app.calls).toContainText("Schema passed");
      await app.button("amount").click();
      await learner.isTold("That one is declared");
      await app.button("date").click();
    },
    async () => {
      await app.press("Send");
      await expect(app.calls).toContainText(/rate\s*0/);
    },
    async () => {
      await learner.retry();
      await learner.isStillAt(5);
      await learner.editDefinition(definitionIn("wrong-arguments"), /"rate".*/, "");
      await learner.retry();
    },
  ],

  contracts: (app, learner) => [
    () => app.press("Send"),
    () => app.choose(app.button("More for this call"), "Add to the contract"),
    () => app.button("Coercing").click(),
    async () => {
      await expect(app.tools.getByRole("img", { name: "Not as expected" })).toHaveCount(1);
      await app.tools.getByLabel("Expectation of row 4").selectOption("accepted");
      await learner.isTold("That changed the test");
      await app.tools.getByLabel("Expectation of row 4").selectOption("rejected");
      await learner.editDefinition(definitionIn("contracts"), "[]", '["query"]');
      await learner.openTab("Contract");
      await expect(app.tools.getByRole("img", { name: "As expected", exact: true })).toHaveCount(4);
    },
  ],

  "no-matches": (app, learner) => [
    () => app.press("Send"),
    async () => {
      await learner.answer("Not found", { isError: true });
      await learner.isTold("An error says that the search broke");
      await learner.answerAgain("[]");
      await learner.isTold("promises an object");
      await learner.answerAgain('{"orders": []}');
      await app.press("Step");
    },
    async () => {
      await app.press("Run");
      await expect(app.calls).toContainText("Output schema failed");
    },
    async () => {
      await learner.answerAgain('{"orders": [{"total": 12.5}]}');
      await learner.isTold("and also true");
      await learner.answerAgain('{"orders": [{"total": 99999}]}');
      await app.press("Step");
      await expect(app.calls).toContainText("Output schema passed");
    },
  ],

  "valid-is-not-allowed": (app, learner) => [
    () => app.press("Run"),
    async () => {
      await learner.openTab("Permission");
      await app.tools.getByRole("radio", { name: "Ask" }).check();
      await app.press("Run");
    },
    async () => {
      await app.button("Approve").click();
      await learner.isTold("You approved 5,000");
      await learner.retry();
      await app.page.getByLabel("Reason for denying").fill("Refunds over 100 need a manager.");
      await app.button("Deny").click();
      await expect(app.calls).toContainText("Denied:");
      await app.press("Step");
    },
    async () => {
      await app.button("Add rule").click();
      await learner.isTold("denies an honest refund");
      await app.tools.getByLabel("Condition of rule 1").fill('{"amount": {"$gt": 100}}');
    },
    () => app.press("Run"),
  ],

  "break-the-loop": (app, learner) => [
    () => app.press("Run"),
    () => learner.openTab("Request"),
    async () => {
      await learner.answer("Invalid arguments", { isError: true });
      await app.press("Step");
      await learner.isTold("did not mend the call");
      await learner.answer("Unknown parameter units. Use unit instead.", { isError: true });
      await app.press("Step");
    },
    async () => {
      await learner.openTab("Mock");
      await app.tools.getByLabel("Result of case 1").fill("Unknown parameter units. Use unit instead.");
      await app.press("Run");
    },
  ],

  "context-tax": (app, learner) => {
    const bar = app.tools.getByRole("button", { name: /^Next request/ });
    const close = () => app.button("Close").click();
    return [
      async () => {
        await expect(app.tools.getByPlaceholder("Filter 300 tools")).toBeVisible();
        await expect(bar).toContainText(/\d\d,\d{3}/);
        await bar.click();
        await close();
      },
      () => app.press("Run"),
      async () => {
        await bar.click();
        await app.dialog.getByLabel("Input price", { exact: true }).fill("3");
        await close();
      },
      async () => {
        await app.press("Run");
        await learner.isTold("It needs the tool");
        await app.tools.getByLabel("Offer get_invoice").check();
        await learner.retry();
      },
      async () => {
        await app.button("MCP", app.tools).click();
        await close();
      },
    ];
  },
};
