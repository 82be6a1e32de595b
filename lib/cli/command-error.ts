/** A failure that the user can mend. It is printed without a stack trace. */
export class CommandError extends Error {
  readonly exitCode: number = 1;
}

export class UsageError extends CommandError {
  override readonly exitCode = 2;

  constructor(cause: string, command = "toolfiddle") {
    super(`${cause}\nRun ${command} --help to see the options.`);
  }
}

export async function runCommand(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    console.error(`toolfiddle: ${error.message}`);
    process.exitCode = error.exitCode;
  }
}
