import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Keeps the browser itself from calling out, so that any request seen is the page's. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const findChromium = () => findProgram(NAMES);

export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`None of ${NAMES.join(", ")} is on the PATH. Install Chromium.`);
  return chromium.launch({ executablePath, args: FLAGS });
}
