import type { ReactNode } from "react";
import { Playground } from "@/components/shell/playground";

export default function Page(): ReactNode {
  return <Playground />;
}
