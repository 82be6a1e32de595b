import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { chromium, type LaunchOptions } from "@playwright/test";

const COMMAND_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
/** macOS and Windows keep browsers off the PATH. */
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];
/** These keep the browser from contacting its maker. */
const QUIET_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];

/** Options for `chromium.launch`. If the computer has no browser, this installs one first. */
export function browserLaunchOptions(): LaunchOptions {
  const executablePath = configuredBrowser() ?? installedBrowser() ?? downloadBrowser() ?? installDebianBrowser();
  if (!executablePath) {
    throw new Error(
      "No working browser was found, and none could be installed. Install Chrome or Chromium, " +
        "run `npx playwright install --with-deps chromium`, or set TOOLFIDDLE_BROWSER to a browser's path.",
    );
  }
  // Playwright's workers inherit this, and so do not search again.
  process.env.TOOLFIDDLE_BROWSER = executablePath;
  return { executablePath, args: QUIET_FLAGS };
}

function configuredBrowser(): string | undefined {
  const setting = process.env.TOOLFIDDLE_BROWSER;
  if (!setting) return undefined;
  const path = [resolve(setting), ...onPath(setting)].find(isFile);
  if (!path) throw new Error(`TOOLFIDDLE_BROWSER is "${setting}", which is neither a file nor a command on the PATH.`);
  return path;
}

function installedBrowser(): string | undefined {
  return [...COMMAND_NAMES.flatMap(onPath), ...USUAL_PLACES, chromium.executablePath()].find(isWorkingBrowser);
}

function downloadBrowser(): string | undefined {
  console.error("No browser was found. Downloading Playwright's Chromium.");
  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  return run(process.execPath, [playwright, "install", "--no-shell", "chromium"]) ? installedBrowser() : undefined;
}

function installDebianBrowser(): string | undefined {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return undefined;
  console.error("That gave no working browser. Installing the system's chromium package with apt-get, as root.");
  // One unreachable package source fails the update, and need not stop the install.
  run("apt-get", ["update"]);
  return run("apt-get", ["install", "--yes", "--no-install-recommends", "chromium"]) ? installedBrowser() : undefined;
}

function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, process.platform === "win32" ? `${name}.exe` : name));
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** On Linux a browser can be there and not start: a download may lack libraries, and Ubuntu has a stub for a snap. */
function isWorkingBrowser(path: string): boolean {
  return isFile(path) && (process.platform !== "linux" || spawnSync(path, ["--version"]).status === 0);
}

/** The command's output goes to stderr, to keep a report on stdout clean. */
function run(command: string, args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { env, stdio: ["ignore", 2, 2] }).status === 0;
}
