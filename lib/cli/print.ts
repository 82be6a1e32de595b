import { CommandError } from "./command-error";

class UnwritableOutput extends CommandError {
  override readonly exitCode = 2;
}

/** When the reader has gone, as `head` does, the command goes on so that the exit code still holds for every file. */
export async function print(stream: NodeJS.WriteStream, lines: string[]): Promise<void> {
  if (lines.length === 0) return;
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
    stream.write(`${lines.join("\n")}\n`, resolve);
  });
  if (error && error.code !== "EPIPE" && error.code !== "ERR_STREAM_DESTROYED") {
    throw new UnwritableOutput(`The report could not be written: ${error.message}`);
  }
}

/** `print` hears of its own failure, and an event that nobody listens to would end the process. */
export function ignoreOutputErrorEvents(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
}
