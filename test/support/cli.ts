import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

/** The built program, which `npm test` makes first. */
export const CLI = resolve(process.env.SKILLSCOPE_CLI ?? "dist/cli.js");

/** Runs a command to its end, whatever its exit status. */
export const skillscope = (...args) => skillscopeIn({}, args);

/** The same in another folder, or with another environment. */
export function skillscopeIn(place, args): Promise<{ status: number; stdout: string; stderr: string }> {
  return new Promise((done) => {
    execFile(process.execPath, [CLI, ...args], { ...place, maxBuffer: 2 ** 30 }, (error, stdout, stderr) =>
      done({ status: error ? Number(error.code) : 0, stdout, stderr }),
    );
  });
}

/** The JSON of a command that must succeed. */
export async function skillscopeJson(...args) {
  const { status, stdout, stderr } = await skillscope(...args, "--json");
  if (status !== 0) throw new Error(`skillscope ${args[0]} exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** Starts `serve` on a free port. */
export const startServer = (store, ...args) => startServerOf(CLI, store, ...args);

export async function startServerOf(cli, store, ...args) {
  const child = spawn(process.execPath, [cli, "serve", "--port", "0", "--store", store, "--json", ...args]);
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const [line] = await once(createInterface(child.stdout), "line");
  const { url, error } = JSON.parse(line);
  if (error) throw new Error(error.message);
  const stop = async () => {
    if (child.kill()) await once(child, "exit");
  };
  return { url, pid: child.pid, log: () => log, stop };
}

/** A new folder for one suite or benchmark. */
export function scratchFolder() {
  const root = mkdtempSync(join(tmpdir(), "skillscope-"));
  return {
    path: (...parts) => join(root, ...parts),
    /** Writes files by name into a subfolder, and gives its path. */
    write(name, files) {
      mkdirSync(join(root, name), { recursive: true });
      for (const [file, content] of Object.entries(files)) writeFileSync(join(root, name, file), content);
      return join(root, name);
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}
