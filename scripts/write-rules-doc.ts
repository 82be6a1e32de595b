import { writeFileSync } from "node:fs";
import { RULES_DOC, rulesDoc } from "./rules-doc";

writeFileSync(RULES_DOC, rulesDoc());
