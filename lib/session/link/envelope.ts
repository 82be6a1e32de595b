import { checksum } from "./checksum";
import { LINK_MARKER } from "./find";
import { cutShort, damaged, newerCodec, notALink } from "./refusals";

// The payload is `1.`, the length of the data, a check on that length, the data in base64url, and its checksum.

const CODEC_VERSION = 1;
const LENGTH_DIGITS = 6;
const LENGTH_CHECK_DIGITS = 2;
const HEADER_LENGTH = LENGTH_DIGITS + LENGTH_CHECK_DIGITS;
const CHECKSUM_LENGTH = 8;

/** What mail and chat put inside a link: white space, quoting marks, Markdown escapes and invisible break points. */
const INSERTED = /[\s>\\\u00AD\u200B\u2060]|%(?:20|0A|0D|3E)/gi;
const SPACE_BETWEEN_WORDS = /[^\s>] +\S/;

export function seal(bytes: Uint8Array): string {
  const data = bytes.toBase64({ alphabet: "base64url", omitPadding: true });
  // The checksum is last because hex digits, unlike - and _, are never taken for punctuation after a link.
  return `${CODEC_VERSION}.${headerFor(data.length)}${data}${checksum(data)}`;
}

/** The bytes of the first intact link in the text. A Markdown link may have a shortened copy as its label. */
export function unseal(text: string): Uint8Array {
  let firstRefusal: (() => Error) | undefined;
  for (const candidate of text.split(LINK_MARKER).slice(1)) {
    const outcome = readPayload(candidate);
    if (outcome instanceof Uint8Array) return outcome;
    firstRefusal ??= outcome;
  }
  throw (firstRefusal ?? notALink)();
}

function headerFor(dataLength: number): string {
  const digits = dataLength.toString(36).padStart(LENGTH_DIGITS, "0");
  return digits + checksum(digits).slice(0, LENGTH_CHECK_DIGITS);
}

/** `text` starts with the payload, and anything may follow it. */
function readPayload(text: string): Uint8Array | (() => Error) {
  const joined = text.replace(INSERTED, "");
  const [prefix, version] = /^([1-9]\d{0,3})\./.exec(joined) ?? [];
  if (prefix === undefined) return /^\d?(?![\w-])/.test(joined) ? cutShort : notALink;
  if (Number(version) > CODEC_VERSION) return () => newerCodec(Number(version));

  const dataStart = prefix.length + HEADER_LENGTH;
  const header = joined.slice(prefix.length, dataStart);
  const dataLength = Number.parseInt(header.slice(0, LENGTH_DIGITS), 36);
  if (header !== headerFor(dataLength)) return cutOrDamaged(text, dataStart);

  const dataEnd = dataStart + dataLength;
  const data = joined.slice(dataStart, dataEnd);
  const isIntact = joined.startsWith(checksum(data), dataEnd) && !/[^\w-]/.test(data) && dataLength % 4 !== 1;
  if (!isIntact) return cutOrDamaged(text, dataEnd + CHECKSUM_LENGTH);
  return Uint8Array.fromBase64(data, { alphabet: "base64url" });
}

/** Words after a cut link could make up its length, so they are not counted. */
function cutOrDamaged(text: string, expectedLength: number): () => Error {
  const lastOfLink = text.search(SPACE_BETWEEN_WORDS);
  const link = lastOfLink === -1 ? text : text.slice(0, lastOfLink + 1);
  return link.replace(INSERTED, "").length < expectedLength ? cutShort : damaged;
}
