import type { ReactNode } from "react";
import { FAULTS } from "@/lib/models/fault-names";
import { FAULT_IDS } from "@/lib/session/constants";
import type { Connection } from "@/lib/session/types";
import { Field } from "../ui/field";

const HINT = "It can be told to make the mistakes that real models make. It corrects one only when the error says how.";

interface FaultFieldProps {
  connection: Connection & { kind: "simulated" };
  onChange(connection: Connection): void;
}

export function FaultField({ connection, onChange }: FaultFieldProps): ReactNode {
  const { fault, ...faultless } = connection;
  const choose = (value: string): void => {
    const chosen = FAULT_IDS.find((id) => id === value);
    onChange(chosen ? { ...faultless, fault: chosen } : faultless);
  };
  return (
    <Field label="Fault to commit" hint={fault ? FAULTS[fault].description : HINT}>
      {(control) => (
        <select {...control} className="control" value={fault ?? ""} onChange={({ target }) => choose(target.value)}>
          <option value="">None</option>
          {FAULT_IDS.map((id) => (
            <option key={id} value={id}>
              {FAULTS[id].label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
