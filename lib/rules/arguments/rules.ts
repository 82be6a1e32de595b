import { concatenated } from "./concatenated";
import { doubleEncoded } from "./double-encoded";
import { duplicateKey } from "./duplicate-key";
import { empty } from "./empty";
import { format } from "./format";
import { notJson } from "./not-json";
import { nullForOptional } from "./null-for-optional";
import { quotedArray } from "./quoted-array";
import { quotedBoolean } from "./quoted-boolean";
import { quotedNumber } from "./quoted-number";
import { quotedObject } from "./quoted-object";
import { roundedInteger } from "./rounded-integer";
import { schemaViolation } from "./schema-violation";
import { truncated } from "./truncated";
import { undeclared } from "./undeclared";
import { unknownTool } from "./unknown-tool";
import { unquotedString } from "./unquoted-string";

export const NAME_RULES = [unknownTool];

/** Why the text cannot be read as arguments. The first that applies is the cause, and the values go unchecked. */
export const TEXT_RULES = [empty, doubleEncoded, concatenated, truncated, notJson];

export const VALUE_RULES = [
  schemaViolation,
  undeclared,
  quotedBoolean,
  quotedNumber,
  quotedArray,
  quotedObject,
  unquotedString,
  nullForOptional,
  duplicateKey,
  roundedInteger,
  format,
];

export const CALL_RULES = [...NAME_RULES, ...TEXT_RULES, ...VALUE_RULES];
