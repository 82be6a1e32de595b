export interface Tensor {
  name: string;
  shape: number[];
  values: number[];
}

type Value = boolean | string | number | string[] | number[];

const VERSION = 3;
const TYPES = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };
const FLOAT_TENSOR = 0;
const ALIGNMENT = 32;

const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const floats = (values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer);
const text = (value: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (bytes: Buffer): Buffer => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

export function writeGguf(fields: Record<string, Value>, tensors: Tensor[]): Buffer {
  const entries = Object.entries(fields);
  const header = [Buffer.from("GGUF"), uint32(VERSION), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) header.push(text(key), ...typed(value));
  let data = Buffer.alloc(0);
  for (const { name, shape, values } of tensors) {
    header.push(text(name), uint32(shape.length), ...shape.map(uint64), uint32(FLOAT_TENSOR), uint64(data.length));
    data = Buffer.concat([data, aligned(floats(values))]);
  }
  return Buffer.concat([aligned(Buffer.concat(header)), data]);
}

function typed(value: Value): Buffer[] {
  if (typeof value === "string") return [uint32(TYPES.string), text(value)];
  if (typeof value === "boolean") return [uint32(TYPES.boolean), Buffer.of(Number(value))];
  if (typeof value === "number") {
    return Number.isInteger(value) ? [uint32(TYPES.uint32), uint32(value)] : [uint32(TYPES.float32), floats([value])];
  }
  const items = value.map((item) => (typeof item === "string" ? text(item) : uint32(item)));
  const itemType = typeof value[0] === "string" ? TYPES.string : TYPES.int32;
  return [uint32(TYPES.array), uint32(itemType), uint64(value.length), ...items];
}
