import { type ReactNode, useEffect, useState } from "react";
import { useSession } from "@/lib/browser/session-store";
import { CodeView } from "../ui/code-view";
import { unloadedWords } from "../ui/unloaded";
import type { CodeEditorProps } from "./editor-props";
import type MonacoEditor from "./monaco-editor";

/** Monaco is five times the rest of the page, so it waits until the session is on screen. */
const LOAD_AFTER_MS = 250;

let loaded: typeof MonacoEditor | undefined;

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const [state, setState] = useState<{ Editor?: typeof MonacoEditor; failed?: true }>({ Editor: loaded });
  const isReady = useSession((session) => session.isReady);
  useEffect(() => {
    if (loaded || !isReady) return;
    const load = async (): Promise<void> => {
      loaded = (await import("./monaco-editor")).default;
      setState({ Editor: loaded });
    };
    const timer = setTimeout(() => load().catch(() => setState({ failed: true })), LOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isReady]);
  if (state.failed) throw new Error(unloadedWords("The editor"));

  const { Editor } = state;
  const plainText = <CodeView label={props.label} text={props.value} className="size-full pl-[31px]" />;
  return <div className="min-h-0 flex-1">{Editor ? <Editor {...props} placeholder={plainText} /> : plainText}</div>;
}
