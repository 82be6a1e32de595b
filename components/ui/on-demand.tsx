import { type ComponentType, type ReactNode, useEffect, useState } from "react";

export type OnDemand<Props> = ((props: Props) => ReactNode) & { preload(): Promise<unknown> };

/** A component whose code loads when it is first shown. Suspense would do the same, but holds it back for 300 ms. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): OnDemand<Props> {
  let loaded: ComponentType<Props> | undefined;
  const preload = async (): Promise<ComponentType<Props>> => {
    loaded ??= await load();
    return loaded;
  };

  function Loaded(props: Props): ReactNode {
    const [{ Shown, hasFailed }, setState] = useState({ Shown: loaded, hasFailed: false });
    useEffect(() => {
      if (Shown) return;
      preload().then(
        (component) => setState({ Shown: component, hasFailed: false }),
        () => setState({ Shown: undefined, hasFailed: true }),
      );
    }, [Shown]);
    if (hasFailed) throw new Error("Its code could not be loaded. Check that this site is reachable.");
    return Shown && <Shown {...props} />;
  }
  return Object.assign(Loaded, { preload });
}
