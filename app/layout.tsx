import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import interUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
import monoUrl from "@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2";
import type { Metadata, Viewport } from "next";
import type { ReactNode } from "react";
import { preload } from "react-dom";
import { LEARN_PATH } from "@/lib/browser/paths";

export const metadata: Metadata = {
  title: "Toolfiddle",
  description:
    "A playground for LLM tool calling: write a tool, watch the raw stream, answer the call, share the link.",
  referrer: "no-referrer",
};

export const viewport: Viewport = { colorScheme: "light dark" };

const isDevelopment = process.env.NODE_ENV === "development";

// A static host sets no headers for us, so the policy is in the page.
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  // WebAssembly is for the sandbox that runs function mocks.
  `script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'${isDevelopment ? " 'unsafe-eval'" : ""}`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  // The user chooses the endpoint.
  "connect-src 'self' http: https:",
  "worker-src 'self'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** The HTML holds the example. Someone who is about to get another session should not see it flash by. */
const MARK_OPENING = `try {
  const isLesson = location.pathname.startsWith(${JSON.stringify(LEARN_PATH)});
  if (isLesson || localStorage["toolfiddle.open"] || location.hash.startsWith("#s=")) document.documentElement.dataset.opening = "";
} catch {}`;

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  // With the fonts at hand, the page is laid out once instead of twice.
  for (const url of [interUrl, monoUrl]) preload(url, { as: "font", type: "font/woff2", crossOrigin: "anonymous" });
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <meta httpEquiv="Content-Security-Policy" content={CONTENT_SECURITY_POLICY} />
        <script>{MARK_OPENING}</script>
      </head>
      <body>{children}</body>
    </html>
  );
}
