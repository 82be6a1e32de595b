import type { ReactNode } from "react";
import { LEARN_PATH, PLAYGROUND_PATH } from "@/lib/browser/paths";

export default function NotFound(): ReactNode {
  return (
    <main className="space-y-2 px-5 pt-[20vh] text-center [&_a]:text-accent [&_a]:underline">
      <h1 className="font-semibold text-[15px]">Toolfiddle has no page at this address.</h1>
      <p className="text-muted text-sm">
        Go to <a href={PLAYGROUND_PATH}>the playground</a> or <a href={LEARN_PATH}>the lessons</a>.
      </p>
    </main>
  );
}
