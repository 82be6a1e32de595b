import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { unloadedWords } from "./unloaded";

export type OnDemand<Props> = ((props: Props) => ReactNode) & { preload(): Promise<unknown> };

/**
 * A component whose code loads when it is first shown. Suspense would do the same, but holds it back for 300 ms.
 * Without `onFailure`, one that cannot load throws to the nearest `CrashGuard`.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  onFailure?: () => void,
): OnDemand<Props> {
  let loaded: ComponentType<Props> | undefined;
  const preload = async (): Promise<ComponentType<Props>> => {
    loaded ??= await load();
    return loaded;
  };

  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it is called once, beside the imports
  function Loaded(props: Props): ReactNode {
    const [{ Shown, hasFailed }, setState] = useState({ Shown: loaded, hasFailed: false });
    useEffect(() => {
      if (Shown) return;
      preload().then(
        (component) => setState({ Shown: component, hasFailed: false }),
        onFailure ?? (() => setState({ Shown: undefined, hasFailed: true })),
      );
    }, [Shown]);
    if (hasFailed) throw new Error(unloadedWords("Its code"));
    return Shown && <Shown {...props} />;
  }
  return Object.assign(Loaded, { preload });
}

/** The first screen and the editor go first. */
export const PRELOAD_AFTER_MS = 600;

/** Loads a part that is about to be needed, so that it shows at once and does not depend on the network. */
export function usePreload({ preload }: Pick<OnDemand<never>, "preload">): void {
  useEffect(() => {
    // What fails to load here is tried again, and reported, when it is shown.
    const timer = setTimeout(() => preload().catch(() => undefined), PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [preload]);
}
