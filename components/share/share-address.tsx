import { type ReactNode, useState } from "react";
import { PLAYGROUND_PATH } from "@/lib/browser/paths";
import { readStored, writeStored } from "@/lib/browser/web-storage";
import { Field } from "../ui/field";
import { Notice } from "../ui/notice";

const STORED_NAME = "public-address";
const LOCAL_HOST = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;

const isWebAddress = (text: string): boolean => /^https?:\/\//.test(text) && URL.canParse(text);

export interface ShareAddress {
  /** What links begin with. */
  address: string;
  typed: string;
  setTyped(typed: string): void;
}

export function useShareAddress(): ShareAddress {
  const [typed, setTyped] = useState(() => readStored("device", STORED_NAME) ?? "");
  const { origin, pathname } = new URL(isWebAddress(typed.trim()) ? typed : PLAYGROUND_PATH, location.href);
  return {
    address: origin + pathname,
    typed,
    setTyped(text) {
      setTyped(text);
      writeStored("device", STORED_NAME, text || undefined);
    },
  };
}

/** Only a page on this machine needs it: elsewhere its own address is the public one. */
export function PublicAddress({ address, typed, setTyped }: ShareAddress): ReactNode {
  if (!LOCAL_HOST.test(location.hostname)) return null;
  const { host, hostname } = new URL(address);
  return (
    <Notice className="space-y-2 py-2.5">
      {LOCAL_HOST.test(hostname) && (
        <p>
          This link points at <span className="font-mono text-xs">{host}</span>, so a click opens it only for someone
          who runs Toolfiddle there too. Anyone else can paste it into Import in any copy.
        </p>
      )}
      <Field
        label="Public address"
        hint="A hosted Toolfiddle for links to point at instead."
        problem={
          typed.trim() && !isWebAddress(typed.trim()) ? "Enter an address that starts with https://." : undefined
        }
      >
        {(control) => (
          <input
            {...control}
            className="control font-mono"
            placeholder="https://example.com/toolfiddle/"
            spellCheck={false}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
      </Field>
    </Notice>
  );
}
