import { Component, type ReactNode } from "react";
import { Button } from "./button";
import { Notice } from "./notice";

/** Keeps a failure in one part of the screen from taking the others, and the session, with it. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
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
