import type { Paste } from "../text/paste";
import type { Sighting } from "./sighting";
import { isTellingUrl } from "./target";

type Placed = { sighting: Sighting; start: number };

const ANSWERS = new Set<Sighting["kind"]>(["response", "event", "stream", "ollama", "error", "error-field"]);

/** Puts values and streams in the order of the text, and gives each the URL and status that its lines state. */
export function addLineFacts(values: Sighting[], streams: Sighting[], paste: Paste): Sighting[] {
  const urls = paste.urls.filter(({ url }) => isTellingUrl(url));
  if (streams.length + urls.length + paste.statuses.length === 0) return values;
  const placed = interleave(values.map(place), streams.map(place));
  const requests = placed.filter(({ sighting }) => sighting.kind === "request");
  const answers = placed.filter(({ sighting }) => ANSWERS.has(sighting.kind));

  const senders = requests.length > 0 ? requests : answers;
  const urlsComeFirst = (urls[0]?.span.start ?? 0) < (senders[0]?.start ?? 0);
  for (const [{ sighting }, { url }] of nearestLines(senders, urls, urlsComeFirst)) {
    // A path alone, as the OpenAI Python SDK logs it, says less than the line that follows.
    if (!sighting.facts.url?.includes("://")) sighting.facts = { ...sighting.facts, url };
  }
  for (const [{ sighting }, { status }] of nearestLines(answers, paste.statuses, true)) {
    sighting.facts = { ...sighting.facts, status: sighting.facts.status ?? status };
  }
  return placed.map(({ sighting }) => sighting);
}

/** Two lists, each in the order of the text, as one. */
export const inOrder = (some: Sighting[], others: Sighting[]): Sighting[] =>
  others.length === 0 ? some : interleave(some.map(place), others.map(place)).map(({ sighting }) => sighting);

const place = (sighting: Sighting): Placed => ({
  sighting,
  start: sighting.kind === "stream" ? sighting.span.start : sighting.value.place.span.start,
});

function interleave(values: Placed[], streams: Placed[]): Placed[] {
  const all: Placed[] = [];
  let next = 0;
  for (const value of values) {
    while ((streams[next]?.start ?? Number.POSITIVE_INFINITY) < value.start) all.push(streams[next++] as Placed);
    all.push(value);
  }
  return all.concat(streams.slice(next));
}

/** Each owner with the nearest line between it and its neighbour, before or after it. */
function nearestLines<Line extends { span: { start: number } }>(
  owners: Placed[],
  lines: Line[],
  linesComeFirst: boolean,
): [Placed, Line][] {
  const pairs: [Placed, Line][] = [];
  let next = 0;
  owners.forEach((owner, position) => {
    const limit = linesComeFirst ? owner.start : (owners[position + 1]?.start ?? Number.POSITIVE_INFINITY);
    const first = next;
    while (next < lines.length && (lines[next] as Line).span.start < limit) next++;
    if (next > first) pairs.push([owner, lines[linesComeFirst ? next - 1 : first] as Line]);
  });
  return pairs;
}
