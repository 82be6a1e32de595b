import type { ComponentType, ReactNode } from "react";
import { closeDialog, type DialogName, showAlert, useView } from "@/lib/browser/view-store";
import { CrashGuard } from "../ui/crash-guard";
import { onDemand } from "../ui/on-demand";
import { alertUnloaded } from "../ui/unloaded";

function reportUnloaded(): void {
  closeDialog();
  alertUnloaded();
}

function reportCrash({ message }: Error): void {
  closeDialog();
  showAlert(`That dialog could not be shown. Your session is unharmed. ${message}`);
}

const dialog = (load: () => Promise<ComponentType>): ComponentType => onDemand(load, reportUnloaded);

const DIALOGS: Record<DialogName, ComponentType> = {
  model: dialog(async () => (await import("../model/model-dialog")).ModelDialog),
  "confirm-endpoint": dialog(async () => (await import("../model/confirm-endpoint-dialog")).ConfirmEndpointDialog),
  share: dialog(async () => (await import("../share/share-dialog")).ShareDialog),
  import: dialog(async () => (await import("../import/import-dialog")).ImportDialog),
  openapi: dialog(async () => (await import("../openapi/openapi-dialog")).OpenApiDialog),
  bfcl: dialog(async () => (await import("../trials/bfcl/bfcl-dialog")).BfclDialog),
  mcp: dialog(async () => (await import("../mcp/mcp-dialog")).McpDialog),
  conversations: dialog(async () => (await import("../recording/conversations-dialog")).ConversationsDialog),
  sessions: dialog(async () => (await import("../sessions/sessions-dialog")).SessionsDialog),
  fix: dialog(async () => (await import("../requests/fix-dialog")).FixDialog),
  body: dialog(async () => (await import("../requests/body-dialog")).BodyDialog),
  tests: dialog(async () => (await import("../trials/expect/tests-dialog")).TestsDialog),
  template: dialog(async () => (await import("../prompt/template-dialog")).TemplateDialog),
  switch: dialog(async () => (await import("../requests/switch-dialog")).SwitchDialog),
  compare: dialog(async () => (await import("../compare/compare-dialog")).CompareDialog),
  repeat: dialog(async () => (await import("../trials/repeat/repeat-dialog")).RepeatDialog),
  context: dialog(async () => (await import("../context/context-dialog")).ContextDialog),
  shortcuts: dialog(async () => (await import("./shortcuts-dialog")).ShortcutsDialog),
  providers: dialog(async () => (await import("../providers/providers-dialog")).ProvidersDialog),
};

export function Dialogs(): ReactNode {
  const name = useView((view) => view.dialog);
  const Shown = name && DIALOGS[name];
  return (
    Shown && (
      <CrashGuard key={name} onCrash={reportCrash}>
        <Shown />
      </CrashGuard>
    )
  );
}
