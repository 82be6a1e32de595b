import type { ChildProcess } from "node:child_process";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { spawn, spawnSync } from "cross-spawn";
import type { SideEvent } from "@/lib/loop/mcp/bridge-protocol";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import { createMasker } from "@/lib/session/secrets";
import type { Environment } from "../relay/targets";
import type { StdioSpec } from "./server-spec";
import { splitLines } from "./split-lines";

/** What a program needs to start and to download itself. The rest of the environment may hold keys. */
const INHERITED =
  /^(home|logname|path|shell|term|user|lang|tmpdir|https?_proxy|no_proxy|node_extra_ca_certs|ssl_cert_file|npm_config_registry|appdata|localappdata|comspec|home(drive|path)|pathext|program(data|files.*)|system(drive|root)|temp|user(name|profile)|windir)$/i;
const GRACE_MS = 1000;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

type OnLine = (stream: SideEvent, line: string) => void;

/** One run of a stdio server, line by line. The official transport would parse the lines, and drop those it cannot. */
export class ServerProcess {
  /** How it ended, as a sentence. */
  ending: string | undefined;
  private readonly child: ChildProcess;
  private readonly closed: Promise<void>;

  constructor(
    { command, args, env, cwd, secrets }: StdioSpec,
    environment: Environment,
    private readonly onLine: OnLine,
  ) {
    const inherited = Object.entries(environment).filter(([name]) => INHERITED.test(name));
    this.child = spawn(command, args ?? [], {
      env: { ...Object.fromEntries(inherited), ...env } as NodeJS.ProcessEnv,
      cwd,
      shell: args === undefined,
      // In a group of its own, so that what `npx` or a shell starts can be ended with it.
      detached: HAS_PROCESS_GROUPS,
      windowsHide: true,
    });
    const mask = createMasker(secrets);
    this.readLines(this.child.stdout, (line) => onLine("stdout", mask(line)));
    this.readLines(this.child.stderr, (line) => onLine("stderr", mask(line, true)));
    // Writing to a process that has ended fails, and its ending is what gets reported.
    this.child.stdin?.on("error", () => {});
    this.child.on("error", ({ code }: NodeJS.ErrnoException) => {
      this.end(`\`${mask(command, true)}\` could not be started (${code}).`);
    });
    // What it left behind would hold its pipes open.
    this.child.on("exit", () => this.signal("SIGKILL"));
    this.closed = new Promise((resolve) => {
      this.child.on("close", (code, signal) => {
        this.end(signal ? `The process was ended by ${signal}.` : `The process ended with exit code ${code}.`);
        resolve();
      });
    });
    process.on("exit", this.kill);
    void this.closed.then(() => process.off("exit", this.kill));
  }

  write(line: string): void {
    this.child.stdin?.write(`${line}\n`);
  }

  async stop(why: string): Promise<void> {
    this.end(why);
    this.child.stdin?.end();
    this.signal("SIGTERM");
    await Promise.race([this.closed, delay(GRACE_MS, undefined, { ref: false })]);
    this.kill();
  }

  private readonly kill = (): void => {
    if (this.child.exitCode === null && this.child.signalCode === null) this.signal("SIGKILL");
  };

  private signal(name: NodeJS.Signals): void {
    const { pid } = this.child;
    try {
      if (pid && HAS_PROCESS_GROUPS) process.kill(-pid, name);
      else if (pid) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    } catch {
      // Nothing is left of the group.
    }
  }

  private end(how: string): void {
    if (this.ending !== undefined) return;
    this.ending = how;
    this.onLine("exit", how);
  }

  private readLines(stream: Readable | null, onLine: (line: string) => void): void {
    if (!stream) return;
    let bytesInLine = 0;
    stream.on("data", (chunk: string) => {
      bytesInLine += Buffer.byteLength(chunk);
      if (bytesInLine <= MAX_BYTES) return;
      stream.destroy();
      void this.stop(`The process wrote a line over the limit of ${MAX_BYTES_LABEL}, and was ended.`);
    });
    splitLines(stream, (line) => {
      bytesInLine = 0;
      if (line.trim() && this.ending === undefined) onLine(line);
    });
  }
}
