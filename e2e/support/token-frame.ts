/** A Chat frame of one token at 50%, with four runners-up from 25% down. */
export function tokenFrame(token: string): string {
  const candidates = [token, "second", "third", "fourth", "fifth"].map((text, rank) => ({
    token: text,
    logprob: Math.log(0.5 ** (rank + 1)),
    bytes: [...Buffer.from(text)],
  }));
  const logprobs = { content: [{ ...candidates[0], top_logprobs: candidates }] };
  return `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: token }, logprobs }] })}\n\n`;
}
