import { type ReactNode, Suspense, useEffect, useState } from "react";

/** For a lazy part that is already in the HTML. It takes no input until its code has come, since none would be heard. */
export function Later({ fallback, children }: { fallback?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Suspense fallback={fallback}>
      <InertUntilMounted>{children}</InertUntilMounted>
    </Suspense>
  );
}

function InertUntilMounted({ children }: { children: ReactNode }): ReactNode {
  const [isMounted, setMounted] = useState(false);
  useEffect(() => setMounted(true), []);
  return (
    <div inert={!isMounted} className="contents">
      {children}
    </div>
  );
}
