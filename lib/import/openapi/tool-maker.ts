import type { JsonPath } from "@/lib/json/source";
import { asArray, type JsonObject } from "@/lib/json/value";
import type { Mock } from "@/lib/session/types";
import { inputSchema } from "./input-schema";
import { changed, distinct, type Note } from "./notes";
import { asText, type Operation } from "./operations";
import { credentialsOf, parametersOf } from "./parameters";
import { answerFor, successOf } from "./response";
import { bundle } from "./schema/bundle";
import { Converter } from "./schema/converter";
import { Targets } from "./schema/targets";
import { exactJson } from "./text/numbers";

export interface ApiTool {
  name: string;
  definition: string;
  mock: Mock;
  /** Such as `GET /pets/{id}`. */
  label: string;
  summary?: string;
  tags: string[];
  notes: Note[];
  /** Of its operation, in the description. */
  path: JsonPath;
}

/** Makes tools of one description's operations. */
export class ToolMaker {
  private readonly requests: Converter;
  private readonly responses: Converter;
  private readonly credentials: Set<string>;

  constructor(private readonly root: JsonObject) {
    const targets = new Targets(root);
    this.requests = new Converter(targets, "readOnly");
    this.responses = new Converter(targets, "writeOnly");
    this.credentials = credentialsOf(root);
  }

  /** The keywords that have been left out of any schema. */
  get dropped(): Set<string> {
    return new Set([...this.requests.dropped, ...this.responses.dropped]);
  }

  /** `room` is how many characters of shared schemas each of its two schemas may take in. */
  make(operation: Operation, name: string, room: number): ApiTool {
    const { label, path, fields } = operation;
    const scope = { root: this.root, notes: [] as Note[] };
    if (fields.callbacks) scope.notes.push(changed("Its callbacks are left out: they are calls that the API makes."));

    const inRequest = { root: this.root, notes: [], hidden: [], converter: this.requests };
    const parameters = parametersOf(operation, this.credentials, scope);
    const input = bundle(inputSchema(parameters, fields.requestBody, inRequest), inRequest, this.requests, room);

    const success = successOf(fields.responses, scope);
    const written = success.media?.isJson ? success.media.fields.schema : undefined;
    const inResponse = { notes: [], hidden: [] };
    const output = written
      ? bundle(this.responses.convert(written, inResponse), inResponse, this.responses, room)
      : undefined;
    const { mock, outputSchema } = answerFor(success, output?.schema, scope);

    const definition = {
      name,
      description: descriptionOf(operation),
      parameters: input.schema,
      outputSchema,
    };
    return {
      name,
      definition: exactJson(definition, 2),
      mock,
      label,
      summary: asText(fields.summary),
      tags: asArray(fields.tags).flatMap((tag) => asText(tag) ?? []),
      notes: distinct([...scope.notes, ...input.notes, ...(output?.notes ?? [])]),
      path,
    };
  }
}

function descriptionOf({ label, fields }: Operation): string {
  const [summary, description] = [asText(fields.summary), asText(fields.description)];
  const repeatsSummary = summary !== undefined && description?.startsWith(summary.replace(/\.$/, ""));
  const text = [!repeatsSummary && summary, description].filter(Boolean).join("\n\n") || label;
  return fields.deprecated === true ? `Deprecated. ${text}` : text;
}
