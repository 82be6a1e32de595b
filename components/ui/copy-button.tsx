import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { showToast } from "@/lib/browser/view-store";
import { Button, IconButton } from "./button";

const CONFIRM_MS = 1500;

interface CopyButtonProps {
  label: string;
  text(): string;
  isProminent?: boolean;
}

export function CopyButton({ label, text, isProminent }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
    } catch {
      showToast("The browser refused the clipboard. Select the text and copy it by hand.");
    }
  };
  if (!isProminent) return <IconButton icon={copied ? Check : Copy} label={copied ? "Copied" : label} onClick={copy} />;
  return (
    <Button tone="primary" onClick={copy} className="min-w-24">
      {copied ? "Copied" : label}
    </Button>
  );
}
