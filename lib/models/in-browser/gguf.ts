/** What is read from a GGUF file's header. */
export interface ModelHeader {
  /** Each token's spelling, by id. */
  vocabulary: string[];
  template?: string;
}

const MAGIC = "GGUF";
const STRING = 8;
const ARRAY = 9;
/** In bytes, by type. */
const WIDTHS = [1, 1, 2, 2, 4, 4, 4, 1, undefined, undefined, 8, 8, 8];
/** The largest vocabularies take about 15 MB. */
const LONGEST_HEADER = 64_000_000;

/** It throws, in words for the user, if the file is not a model. */
export async function readModelHeader(file: Blob): Promise<ModelHeader> {
  if ((await file.slice(0, MAGIC.length).text()) !== MAGIC) throw new Error("This is not a GGUF file.");
  const buffer = await file.slice(MAGIC.length, LONGEST_HEADER).arrayBuffer();
  let fields: Map<string, unknown>;
  try {
    fields = new HeaderReader(buffer).fields();
  } catch (cause) {
    throw new Error("The GGUF file is cut short or damaged: its header cannot be read.", { cause });
  }
  const vocabulary = fields.get("tokenizer.ggml.tokens");
  if (!Array.isArray(vocabulary)) throw new Error("This GGUF file has no vocabulary, so it is not a language model.");
  const template = fields.get("tokenizer.chat_template");
  return { vocabulary, template: typeof template === "string" ? template : undefined };
}

/** Keeps strings and lists of strings, and steps over the rest. */
class HeaderReader {
  private readonly view: DataView;
  private readonly decoder = new TextDecoder();
  private offset = 0;

  constructor(private readonly buffer: ArrayBuffer) {
    this.view = new DataView(buffer);
  }

  fields(): Map<string, unknown> {
    const versionAndTensorCount = 12;
    this.skip(versionAndTensorCount);
    const fields = new Map<string, unknown>();
    for (let left = this.length(); left > 0; left--) fields.set(this.string(), this.value(this.type()));
    return fields;
  }

  private value(type: number): string | string[] | undefined {
    if (type === STRING) return this.string();
    const [itemType, count] = type === ARRAY ? [this.type(), this.length()] : [type, 1];
    if (itemType === STRING) return Array.from({ length: count }, () => this.string());
    const width = WIDTHS[itemType];
    if (width === undefined) throw new RangeError(`Unknown type ${itemType}`);
    this.skip(width * count);
    return undefined;
  }

  private string(): string {
    const length = this.length();
    return this.decoder.decode(new Uint8Array(this.buffer, this.skip(length), length));
  }

  private type(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  private length(): number {
    const length = Number(this.view.getBigUint64(this.skip(8), true));
    if (length > this.buffer.byteLength) throw new RangeError("A length is past the end");
    return length;
  }

  /** Returns where it was. */
  private skip(bytes: number): number {
    this.offset += bytes;
    return this.offset - bytes;
  }
}
