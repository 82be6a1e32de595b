import { MASK, SECRET_SHAPE } from "@/lib/session/secrets";

export function withoutCredentials(text: string): { text: string; count: number } {
  return { text: text.replace(SECRET_SHAPE, MASK), count: text.match(SECRET_SHAPE)?.length ?? 0 };
}
