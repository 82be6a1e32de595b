import { Component, type ReactNode } from "react";
import { Button } from "./button";
import { Notice } from "./notice";

interface CrashGuardProps {
  /** What is being shown. When that changes, it is tried again. */
  showing?: unknown;
  onCrash?(error: Error): void;
  children: ReactNode;
}

/** Keeps a failure in one part of the screen from taking the others, and the session, with it. */
export class CrashGuard extends Component<CrashGuardProps, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidCatch(error: Error): void {
    this.props.onCrash?.(error);
  }

  override componentDidUpdate({ showing }: CrashGuardProps): void {
    if (this.state.error && showing !== this.props.showing) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Notice role="alert" tone="bad" className="m-3 space-y-2">
        <p>This part could not be shown. Your session is unharmed. {error.message}</p>
        <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
      </Notice>
    );
  }
}
