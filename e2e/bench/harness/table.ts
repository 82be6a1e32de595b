import { availableParallelism, cpus, totalmem } from "node:os";
import type { Row } from "./row";

const HEADINGS = ["Work", "Toolfiddle", "Peer", "Ratio", "Target", "Result"];

/** As Markdown, to be pasted into docs/performance.md. */
export function formatTable(rows: Row[]): string {
  const body = rows.map(cellsOf);
  const widths = HEADINGS.map((heading, column) =>
    Math.max(heading.length, ...body.map((cells) => cells[column]?.length ?? 0)),
  );
  const rule = widths.map((width) => "-".repeat(width));
  return [HEADINGS, rule, ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function cellsOf({ work, ours, peer = "", ratio = "", target = "", met }: Row): string[] {
  const result = met ? "met" : "MISSED";
  return [work, ours, peer, ratio, target, met === undefined ? "" : result];
}

export function describeMachine(): string {
  const processor = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores`;
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${processor}, ${memory}, ${process.platform} ${process.arch}, Node ${process.versions.node}`;
}
