import { memo, type ReactNode } from "react";
import { forEachToken, type TokenKind } from "@/lib/json/tokens";

const COLOURS: Partial<Record<TokenKind, string>> = { key: "text-key", string: "text-good" };
const LITERAL = /^(-?\d[\d.eE+-]*|true|false|null)$/;

/** Colours JSON, whole or half-written, without changing a character. */
export const JsonText = memo(function JsonText({ text }: { text: string }): ReactNode {
  const pieces: ReactNode[] = [];
  let plain = "";
  forEachToken(text, (kind, token) => {
    const colour = COLOURS[kind] ?? (kind === "literal" && LITERAL.test(token) ? "text-warn" : undefined);
    if (!colour) {
      plain += token;
      return;
    }
    pieces.push(
      plain,
      <span key={pieces.length} className={colour}>
        {token}
      </span>,
    );
    plain = "";
  });
  return [...pieces, plain];
});
