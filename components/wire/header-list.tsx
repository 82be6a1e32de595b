import type { ReactNode } from "react";
import type { HeaderList } from "@/lib/session/types";

export function HeaderLines({ headers }: { headers: HeaderList }): ReactNode {
  return headers.map(([name, value]) => (
    <p key={`${name}:${value}`} className="code wrap-anywhere">
      <span className="text-key">{name}:</span> {value}
    </p>
  ));
}
