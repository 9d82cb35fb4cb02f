import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { deleteDataset } from "../../shared/pipeline/datasets.ts";
import { ModelCache } from "../../shared/pipeline/model-cache.ts";
import { replyToQuery } from "../../shared/pipeline/replies.ts";
import { FolderStore } from "../../shared/storage/folder-store.ts";
import { examFiles } from "../aws/support/exam-files.ts";
import { CLI, scratchFolder } from "../support/cli.ts";

const EXAM = examFiles(70);
const scratch = scratchFolder();
afterAll(scratch.remove);

const [FIRST_FILES, NEW_FILES] = [50, 70].map((students) =>
  scratch.write(`students-${students}`, {
    "qmatrix.csv": EXAM.qmatrix,
    "responses.csv": EXAM.responses(students),
  }),
);

/** Gives the signal that ended the command, or else its exit status. */
async function train(store: string, folder: string, killAtWrite = 0) {
  const preload = ["--require", resolve("test/faults/kill-at-write.cjs")];
  const call = ["train", folder, "--name", "exam", "--replace", "--method", "dina", "--store", store];
  const env = { ...process.env, KILL_AT_WRITE: `${killAtWrite}` };
  const [status, signal] = await once(
    spawn(process.execPath, [...preload, CLI, ...call], { env, stdio: "ignore" }),
    "exit",
  );
  return signal ?? status;
}

async function liveReply(store: string) {
  const query = { file: { name: "class.csv", bytes: EXAM.responses(10) } };
  return (
    await replyToQuery(new ModelCache(new FolderStore(store)), { dataset: "exam", verb: "diagnose", query })
  ).json();
}

function copyOf(store: string, name: string) {
  cpSync(store, scratch.path(name), { recursive: true });
  return scratch.path(name);
}

describe("kill -9 during train", () => {
  // The store changes only when a file is put in place, so these moments stand for all the others.
  it("leaves a release that answers, and the next train ends as an undisturbed one, at every write", async () => {
    const base = scratch.path("base");
    expect(await train(base, FIRST_FILES)).toBe(0);
    const undisturbed = copyOf(base, "undisturbed");
    expect(await train(undisturbed, NEW_FILES)).toBe(0);
    const [before, after] = [await liveReply(base), await liveReply(undisturbed)];
    expect([before.release, after.release]).toEqual([1, 2]);
    expect({ ...before, release: 2 }).not.toEqual(after);

    const seen: number[] = [];
    for (let write = 1; ; write++) {
      const store = copyOf(base, `killed-${write}`);
      const ending = await train(store, NEW_FILES, write);
      if (ending === 0) break;
      expect(ending).toBe("SIGKILL");
      const meanwhile = await liveReply(store);
      expect([before, after], `killed at write ${write}`).toContainEqual(meanwhile);
      seen.push(meanwhile.release);

      expect(await train(store, NEW_FILES), `after write ${write}`).toBe(0);
      expect(await liveReply(store), `after write ${write}`).toEqual(after);
      await deleteDataset(new FolderStore(store), "exam");
      const files = readdirSync(store, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      expect(files, `half-written files after write ${write}`).toEqual([]);
    }
    expect(new Set(seen)).toEqual(new Set([1, 2]));
  });
});
