import { asObject, type JsonObject } from "@/lib/json/value";

/** Generators write the wildcard where a server answers in JSON. */
const JSON_TYPE = /[/+]json\s*(;|$)|^\*\/\*$/i;
const BEST_FIRST = [
  /^application\/json\s*(;|$)/i,
  JSON_TYPE,
  /x-www-form-urlencoded/i,
  /^multipart\//i,
  /^text\//i,
  /^/,
];

export interface Media {
  type: string;
  isJson: boolean;
  fields: JsonObject;
}

/** Of the media types in a `content`, the one that suits a tool best. */
export function bestMedia(content: unknown): Media | undefined {
  const types = Object.keys(asObject(content));
  const [type] = BEST_FIRST.flatMap((pattern) => types.filter((offered) => pattern.test(offered)));
  return type === undefined
    ? undefined
    : { type, isJson: JSON_TYPE.test(type), fields: asObject(asObject(content)[type]) };
}
