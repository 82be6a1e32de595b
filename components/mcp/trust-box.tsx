import type { ReactNode } from "react";

export function TrustBox({ checked, onChange }: { checked: boolean; onChange(checked: boolean): void }): ReactNode {
  return (
    <label className="flex w-fit cursor-pointer items-center gap-2 text-muted text-xs">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      Call it without asking, until this page is reloaded
    </label>
  );
}
