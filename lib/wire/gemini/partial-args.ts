import { type JsonPath, parseStrict } from "@/lib/json/source";
import { asObject, asString, dictionary, type JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import type { Trace } from "../reading";

const PATH_STEP = /\.([^.[]+)|\[(\d+)\]|\[['"](.*?)['"]\]/g;
const MAX_STEPS = 400;

/** Vertex AI can stream arguments as values at JSON paths. A string continues the one already at its path. */
export class PartialArgs {
  private readonly values = dictionary();
  private readonly pieces: { frame: number; path: JsonPath; value: unknown }[] = [];

  add(partial: JsonObject, value: unknown, frame: number): void {
    const matches = [...(asString(partial.jsonPath) ?? "").matchAll(PATH_STEP)].slice(0, MAX_STEPS);
    const path = matches.map(([, name, index, quoted]) => name ?? quoted ?? Number(index));
    this.pieces.push({ frame, path, value });
    let owner = this.values;
    path.forEach((step, depth) => {
      const key = Array.isArray(owner) ? Math.min(Number(step) || 0, owner.length) : step;
      const next = path[depth + 1];
      const existing = owner[key];
      if (next === undefined) {
        owner[key] = typeof existing === "string" && typeof value === "string" ? existing + value : value;
        return;
      }
      if (typeof existing !== "object" || existing === null) owner[key] = typeof next === "number" ? [] : dictionary();
      owner = Array.isArray(owner[key]) ? (owner[key] as unknown as JsonObject) : asObject(owner[key]);
    });
  }

  get text(): string {
    return writeJson(this.values);
  }

  /** The text was never on the wire, so a frame is credited with the characters that its values became. */
  get trace(): Trace {
    const { source } = parseStrict(this.text);
    const reached = new Map<number, number>();
    const written = this.pieces.flatMap(({ frame, path, value }) => {
      const span = source?.at(...path)?.span;
      if (!span) return [];
      if (typeof value !== "string") return [{ frame, end: span.offset + span.length }];
      const end = (reached.get(span.offset) ?? span.offset + 1) + JSON.stringify(value).length - '""'.length;
      reached.set(span.offset, end);
      return [{ frame, end: end === span.offset + span.length - 1 ? end + 1 : end }];
    });
    written.sort((a, b) => a.end - b.end);
    return { frames: written.map(({ frame }) => frame), ends: written.map(({ end }) => end) };
  }
}
