import { existsSync } from "node:fs";
import { describePrograms } from "./suite";
import { PYTHON } from "./workspace";

if (!existsSync(PYTHON)) {
  throw new Error(
    "Install the SDKs first: python3 -m venv .venv && .venv/bin/pip install -r e2e/programs/requirements.txt",
  );
}

describePrograms(["python"]);
