import { relative } from "node:path";
import type { NextConfig } from "next";
import { PHASE_DEVELOPMENT_SERVER } from "next/constants";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

const common: NextConfig = {
  // Either of these would write an AGENTS.md into the project.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    // Nearly every visit stays on the page that it opens, so fewer requests beat chunks that pages share.
    turbopackChunking: {
      firstPageLoadPriority: 1,
      minChunkSize: 100_000,
      maxMergeChunkSize: 300_000,
      maxChunkSize: 1_000_000,
    },
  },
  devIndicators: false,
  // `npm run typecheck` does this.
  typescript: { ignoreBuildErrors: true },
};

/** scripts/dev.ts runs the API at `apiOrigin`. */
function development(apiOrigin: string | undefined): NextConfig {
  return {
    ...common,
    // Compression would hold a stream back until it ends.
    compress: false,
    experimental: { ...common.experimental, proxyTimeout: LONGEST_TIMER_MS, proxyClientMaxBodySize: "100mb" },
    rewrites: async () => (apiOrigin ? [{ source: "/api/:path*", destination: `${apiOrigin}/api/:path*` }] : []),
  };
}

function staticExport(basePath = "", outFolder?: string): NextConfig {
  const segments = basePath.split("/").filter(Boolean);
  const root = segments.map((segment) => `/${segment}`).join("");
  return {
    ...common,
    output: "export",
    basePath: root,
    env: { ...common.env, BASE_PATH: root },
    // Each page is then a folder's index.html, which any file server finds.
    trailingSlash: true,
    // In an export, this names where the site goes. Next wants it relative, and inside the project.
    ...(outFolder && { distDir: relative(".", outFolder) }),
  };
}

export default function config(phase: string): NextConfig {
  const { TOOLFIDDLE_API_ORIGIN, TOOLFIDDLE_BASE_PATH, TOOLFIDDLE_OUT_DIR } = process.env;
  if (phase === PHASE_DEVELOPMENT_SERVER) return development(TOOLFIDDLE_API_ORIGIN);
  return staticExport(TOOLFIDDLE_BASE_PATH, TOOLFIDDLE_OUT_DIR);
}
