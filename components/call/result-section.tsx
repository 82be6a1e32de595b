import type { ReactNode } from "react";

export function ResultSection({ children }: { children: ReactNode }): ReactNode {
  return <div className="space-y-1 border-t bg-sunken px-3 pt-1.5 pb-2.5">{children}</div>;
}
