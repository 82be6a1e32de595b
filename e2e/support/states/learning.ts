import { finishedExample } from "@/lib/loop/testing";
import { encodeLink } from "@/lib/session/link/link";
import { editorIsReady, type Scene, says } from "./stage";

const theCourse: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await app.page.getByRole("link", { name: "Learn", exact: true }).click();
  const lessons = app.page.getByRole("listitem").getByRole("link");
  await says(lessons.first(), /\w/);
  await show(app, "list of lessons");
  await lessons.first().click();
  await says(app.page.getByRole("region", { name: "Lesson", exact: true }), "Step 1 of");
  await editorIsReady(app.tools);
  await show(app, "lesson", "Conversation");
};

const aTour: Scene = async ({ origin, open, show }) => {
  const notes = [
    { turn: 0, text: "The question names a city and a unit, so the model has all that it needs." },
    { turn: 1, text: "Nothing has run yet. This call is only text that the model wrote." },
  ];
  const app = await open(encodeLink({ ...(await finishedExample()), notes }, origin));
  const tour = app.page.getByRole("region", { name: "Tour" });
  await says(tour, "Start");
  await show(app, "tour before it starts", "Conversation");
  await app.button("Start", tour).click();
  await app.button("Next", tour).click();
  await says(tour, "Note 2 of 2");
  await show(app, "tour", "Conversation");
};

export const LEARNING_SCENES = { "the course": theCourse, "a tour": aTour };
