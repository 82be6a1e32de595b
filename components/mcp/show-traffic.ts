import { useMcp } from "@/lib/browser/mcp-store";
import { useView } from "@/lib/browser/view-store";

/** Shows in Wire the messages of a result's turn, of connecting to a server, or else of the latest call. */
export function showTraffic(shown?: number | string): void {
  useMcp.setState({ shown });
  useView.setState({ pane: "wire", wireTab: "mcp" });
}
