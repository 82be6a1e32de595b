import { type Subschema, UNION_KEYWORDS } from "@/lib/schema/subschemas";
import type { ToolSubject } from "../subject";

/** The schemas that strict mode judges. A union at the root has its own rule, which stands for all that is in it. */
export function strictSchemas({ isStrict, root, schemas }: ToolSubject): Subschema[] {
  if (!isStrict || !root) return [];
  const inRootUnion = new Set(UNION_KEYWORDS.flatMap((keyword) => root.under(keyword)).flatMap(({ all }) => all));
  return schemas.filter((schema) => !inRootUnion.has(schema));
}

/** The objects among them. A branch of an object only adds conditions to it. */
export function strictObjects(tool: ToolSubject): Subschema[] {
  const isCondition = ({ isBranch, holder }: Subschema): boolean =>
    isBranch && Boolean(holder?.parent.has("properties"));
  const onlyLeadsOn = (schema: Subschema): boolean =>
    !schema.has("properties") && schema.has("$ref", ...UNION_KEYWORDS);
  return strictSchemas(tool).filter((schema) => schema.isObject && !isCondition(schema) && !onlyLeadsOn(schema));
}
