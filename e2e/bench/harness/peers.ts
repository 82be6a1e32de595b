import { execSync } from "node:child_process";
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";

const PEERS = {
  "use-chat": { "@ai-sdk/react": "4.0.217", react: "19.3.1", "react-dom": "19.3.1" },
  inspector: { "@modelcontextprotocol/inspector": "2.19.0" },
  "lz-string": { "lz-string": "1.5.0" },
};

/** A folder outside the project that is kept between runs. */
export function scratchFolder(name: string): string {
  const { uid, username } = userInfo();
  const root = join(tmpdir(), `toolfiddle-bench-${username}`);
  mkdirSync(root, { recursive: true, mode: 0o700 });
  // Code is run from here, and anyone can make a folder in the temporary directory.
  if (process.platform !== "win32" && statSync(root).uid !== uid) {
    throw new Error(`${root} belongs to another user. Remove it, or set TMPDIR to another folder.`);
  }
  const folder = join(root, name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Gives the folder whose node_modules holds the peer. */
export function installPeer(name: keyof typeof PEERS): string {
  const dependencies = PEERS[name];
  const folder = scratchFolder([name, ...Object.values(dependencies)].join("-"));
  const doneMark = join(folder, "installed");
  if (existsSync(doneMark)) return folder;
  console.error(`Installing ${Object.keys(dependencies).join(", ")} into ${folder}`);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  execSync("npm install --ignore-scripts --no-audit --no-fund --loglevel=error", {
    cwd: folder,
    stdio: ["ignore", 2, 2],
  });
  writeFileSync(doneMark, "");
  return folder;
}
