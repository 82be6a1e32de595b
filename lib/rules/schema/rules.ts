import { alike } from "./hints/alike";
import { deepNesting } from "./hints/deep-nesting";
import { description } from "./hints/description";
import { noRequired } from "./hints/no-required";
import { arrayWithoutItems } from "./limits/array-without-items";
import { duplicateName } from "./limits/duplicate-name";
import { foreignField } from "./limits/foreign-field";
import { geminiSubset } from "./limits/gemini-subset";
import { misplacedKeyword } from "./limits/misplaced-keyword";
import { ollamaDrops } from "./limits/ollama-drops";
import { propertyName } from "./limits/property-name";
import { requiredUndeclared } from "./limits/required-undeclared";
import { rootType } from "./limits/root-type";
import { rootUnion } from "./limits/root-union";
import { tooManyTools } from "./limits/too-many-tools";
import { toolName } from "./limits/tool-name";
import { wrongShape } from "./limits/wrong-shape";
import { deepSeekStrict } from "./strict/deepseek";
import { openObject } from "./strict/open-object";
import { optionalProperty } from "./strict/optional-property";
import { recursion } from "./strict/recursion";
import { size } from "./strict/size";
import { totals } from "./strict/totals";
import { unsupportedKeyword } from "./strict/unsupported-keyword";
import { unreadable } from "./unreadable";
import { badPattern } from "./validity/bad-pattern";
import { booleanRequired } from "./validity/boolean-required";
import { brokenRef } from "./validity/broken-ref";
import { impossible } from "./validity/impossible";
import { keywordValue } from "./validity/keyword-value";
import { notASchema } from "./validity/not-a-schema";
import { nullable } from "./validity/nullable";
import { unknownType } from "./validity/unknown-type";

/** These hold for any schema, whoever reads it. */
export const VALIDITY_RULES = [
  unknownType,
  booleanRequired,
  keywordValue,
  notASchema,
  brokenRef,
  badPattern,
  impossible,
  nullable,
];

export const TOOL_RULES = [
  wrongShape,
  foreignField,
  misplacedKeyword,
  toolName,
  propertyName,
  rootType,
  rootUnion,
  arrayWithoutItems,
  requiredUndeclared,
  openObject,
  optionalProperty,
  unsupportedKeyword,
  recursion,
  size,
  geminiSubset,
  ollamaDrops,
  description,
  deepNesting,
  noRequired,
];

export const LIST_RULES = [duplicateName, tooManyTools, totals, deepSeekStrict, alike];

export const SCHEMA_RULES = [unreadable, ...VALIDITY_RULES, ...TOOL_RULES, ...LIST_RULES];
