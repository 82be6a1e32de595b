"use client";

import type { ReactNode } from "react";
import { boot } from "@/lib/browser/boot";
import { Shell } from "./shell";

// Opening the session does not wait for React.
if (typeof window !== "undefined") boot();

export function Playground(): ReactNode {
  return <Shell />;
}
