import { accessFor } from "@/lib/browser/access";
import type { Endpoint } from "@/lib/session/types";

/** What the user is agreeing to. It follows a name for the endpoint. */
export function consentWords(endpoint: Endpoint): string {
  const { key, relay } = accessFor(endpoint);
  const aboutKey = key || relay?.hasKey ? ", together with your key for it" : ". You have entered no key for it";
  return `will receive the conversation and the tools${aboutKey}.`;
}
