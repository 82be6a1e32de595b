import "./no-eval";
import { exportCode } from "@/lib/export/code/export-code";
import { type Highlights, highlight } from "@/lib/export/code/highlight";
import type { CodeChoice, ExportedCode } from "@/lib/export/code/kinds";
import type { Session } from "@/lib/session/types";
import { serve } from "./serve";

export type HighlightedCode = ExportedCode & { highlights: Highlights };

const api = {
  async write(session: Session, turnId: number | undefined, choice: CodeChoice): Promise<HighlightedCode> {
    const code = await exportCode(session, turnId, choice);
    return { ...code, highlights: highlight(code.text, code.language) };
  },
};

export type CodeApi = typeof api;
serve(api);
