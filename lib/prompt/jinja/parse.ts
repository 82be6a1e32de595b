import { parse, tokenize } from "@huggingface/jinja";
import type { Node } from "./library";

type Token = ReturnType<typeof tokenize>[number];

/** The filter that stands in for a test with an argument: `x is sameas false` is read as `x | is("sameas", true, false)`. */
export const TEST_FILTER = "is";

const AFTER_A_TEST = new Set(["and", "or", "if", "else", "is", "in", "not"]);

/** With the options that transformers sets. */
export function parseJinja(source: string): Node[] {
  // Jinja reads every kind of line end as \n.
  const tokens = tokenize(source.replace(/\r\n?/g, "\n"), { trim_blocks: true, lstrip_blocks: true });
  return parse(withTestsAsFilters(tokens)).body as Node[];
}

/** The library's parser gives arguments to filters only. */
function withTestsAsFilters(tokens: Token[]): Token[] {
  const rewritten: Token[] = [];
  const isWord = (at: number, word: string): boolean => tokens[at]?.type === "Identifier" && tokens[at].value === word;
  for (let at = 0; at < tokens.length; at++) {
    const isNegated = isWord(at + 1, "not");
    const nameAt = at + (isNegated ? 2 : 1);
    const [test, argument] = [tokens[nameAt], tokens[nameAt + 1]];
    if (!isWord(at, "is") || !test || !argument || !startsArgument(argument)) {
      rewritten.push(tokens[at] as Token);
      continue;
    }
    rewritten.push(
      { type: "Pipe", value: "|" },
      { type: "Identifier", value: TEST_FILTER },
      { type: "OpenParen", value: "(" },
      { type: "StringLiteral", value: test.value },
      { type: "Comma", value: "," },
      { type: "Identifier", value: String(!isNegated) },
      { type: "Comma", value: "," },
    );
    if (argument.type !== "OpenParen") rewritten.push(argument, { type: "CloseParen", value: ")" });
    at = nameAt + 1;
  }
  return rewritten;
}

function startsArgument({ type, value }: Token): boolean {
  return type === "Identifier" ? !AFTER_A_TEST.has(value) : type === "OpenParen" || type.endsWith("Literal");
}
