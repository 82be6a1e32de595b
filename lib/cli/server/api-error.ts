import { RELAY_ERROR_HEADER } from "@/lib/models/relay-protocol";

/** A failure of the local server itself, as opposed to a provider's answer. */
export class ApiError extends Error {
  constructor(
    private readonly status: number,
    sentence: string,
  ) {
    super(sentence);
  }

  toResponse(): Response {
    const headers = { [RELAY_ERROR_HEADER]: "1", "content-type": "text/plain; charset=utf-8" };
    return new Response(this.message, { status: this.status, headers });
  }
}
