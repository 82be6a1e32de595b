import type { ReactNode } from "react";
import { changeSettings } from "@/lib/browser/connection-actions";
import { useSession } from "@/lib/browser/session-store";
import { Field } from "../ui/field";

/** What the client does with the calls. None of it is sent. */
export function RunFields(): ReactNode {
  const { validation, onInvalid } = useSession(({ session }) => session.settings);
  return (
    <>
      <Field label="Validation">
        {(control) => (
          <select
            {...control}
            className="control"
            value={validation ?? "strict"}
            onChange={({ target }) =>
              changeSettings({ validation: target.value === "coercing" ? "coercing" : undefined })
            }
          >
            <option value="strict">Strict</option>
            <option value="coercing">Coercing: "3" becomes 3</option>
          </select>
        )}
      </Field>
      <Field label="On an invalid call">
        {(control) => (
          <select
            {...control}
            className="control"
            value={onInvalid ?? "pause"}
            onChange={({ target }) =>
              changeSettings({ onInvalid: target.value === "send-error" ? "send-error" : undefined })
            }
          >
            <option value="pause">Run pauses</option>
            <option value="send-error">Send the model the error</option>
          </select>
        )}
      </Field>
    </>
  );
}
