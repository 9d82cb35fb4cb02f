import { randomUUID } from "node:crypto";
import {
  cpSync,
  existsSync,
  readFileSync,
  renameSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { createProgram } from "../../app/cli/program.ts";
import { claimDataset } from "../../app/local/origin.ts";
import { writeStackProject } from "../../app/local/stack-project.ts";
import { deleteDataset, putFile, replaceFiles } from "../../shared/pipeline/datasets.ts";
import { forgetStudent } from "../../shared/pipeline/forget.ts";
import { liveRelease } from "../../shared/pipeline/releases.ts";
import { publicBytes } from "../../shared/pipeline/stored.ts";
import { FolderStore } from "../../shared/storage/folder-store.ts";
import { MemoryStore } from "../../shared/storage/memory-store.ts";
import { scratchFolder } from "../support/cli.ts";
import { filesOf, memoryPipeline, simulatedTables } from "../support/pipeline.ts";
import { textFile } from "../support/public-data.ts";

/** By function of the file system, the error codes of its next calls. */
const faults = vi.hoisted(() => new Map<string, string[]>());
vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  const faulty =
    (name) =>
    async (...args) => {
      const code = faults.get(name)?.shift();
      if (code) throw Object.assign(new Error(code), { code });
      return real[name](...args);
    };
  return {
    ...real,
    // Node 20 on Windows gives a filter its paths in their long form.
    cp: (from, to, options) =>
      real.cp(from, to, { ...options, filter: (path) => options.filter?.(`\\\\?\\${path}`) ?? true }),
    ...Object.fromEntries(["link", "rename", "writeFile", "mkdir"].map((name) => [name, faulty(name)])),
  };
});

const scratch = scratchFolder();
afterAll(scratch.remove);
afterEach(() => faults.clear());

const [classA, classB] = [1, 2].map((seed) => simulatedTables(seed, { studentCount: 30, labelled: 0 }));
const QUICK = { methods: ["dina"] };
const asFolder = (name, tables) =>
  scratch.write(name, Object.fromEntries(filesOf(tables).map(({ name, bytes }) => [name, bytes])));

describe("a dataset's name", () => {
  function storeWithClaims() {
    const location = scratch.path(randomUUID());
    const store = new FolderStore(location);
    const claim = async (folder, tables, more = {}) => {
      const files = filesOf(tables);
      const claimed = await claimDataset(store, {
        location,
        dataset: "quiz",
        folder: asFolder(folder, tables),
        files,
        ...more,
      });
      await claimed.accept();
      await replaceFiles(store, "quiz", claimed.files);
      return Object.fromEntries(claimed.files.map(({ name, bytes }) => [name, String(bytes)]));
    };
    return { store, claim };
  }

  test("is refused to a second folder by train, which leaves the first class's files", async () => {
    const location = scratch.path("two classes");
    const train = (folder, tables) =>
      createProgram().parseAsync(
        ["train", asFolder(folder, tables), "--method", "dina", "--store", location, "--json"],
        { from: "user" },
      );
    const output = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    onTestFinished(() => output.mockRestore());
    await train("6a/quiz", classA);
    await expect(train("6b/quiz", classB)).rejects.toThrow(/--name.*--replace/);
    expect(readFileSync(`${location}/datasets/quiz/responses.csv`, "utf8")).toBe(classA.responses);
  });

  test("stays with its folder, whatever that holds, until another is told to replace it", async () => {
    const { claim } = storeWithClaims();
    await claim("7a/quiz", classA);
    await expect(claim("7b/quiz", classB)).rejects.toThrow(/7a.*--name.*--replace/);
    await claim("7a/quiz", classB);
    await claim("7b/quiz", classA, { replace: true });
    await expect(claim("7a/quiz", classB)).rejects.toThrow(/7b/);
  });

  test("follows a folder that was moved, and an upload is known by its rows", async () => {
    const { store, claim } = storeWithClaims();
    await replaceFiles(store, "quiz", filesOf(classA));
    await expect(claim("8b/quiz", classB)).rejects.toThrow(/--replace/);
    await claim("8a/quiz", { ...classA, responses: classA.responses.replace("S003", "S303") });
    renameSync(scratch.path("8a"), scratch.path("8 A"));
    await claim("8 A/quiz", classA);
  });

  test("trained again keeps a table that was added in the store, and drops one that left the folder", async () => {
    const { store, claim } = storeWithClaims();
    const { qmatrix, responses } = classA;
    await claim("11/quiz", { qmatrix, responses, students: "id,name" });
    await putFile(store, "quiz", textFile("labels.csv", "id,skill1"));
    const own = { "qmatrix.csv": qmatrix, "responses.csv": responses };
    expect(await claim("11/quiz", { qmatrix, responses })).toEqual({ ...own, "labels.csv": "id,skill1" });
    expect(await claim("11/quiz", { qmatrix, responses }, { replace: true })).toEqual(own);
  });

  test("trained again brings no forgotten student back from a table that has not changed", async () => {
    const { store, claim } = storeWithClaims();
    await claim("12/quiz", classA);
    await forgetStudent(memoryPipeline(store).services, "quiz", "S003");
    for (const _ of ["once", "twice"])
      expect((await claim("12/quiz", classA))["responses.csv"]).not.toContain("S003");
    expect((await claim("12/quiz", classB))["responses.csv"]).toBe(classB.responses);
  });

  test("cannot differ from another's by case alone", async () => {
    const { store, claim } = storeWithClaims();
    await claim("9a/quiz", classA);
    await expect(claim("9a/Quiz", classB, { dataset: "Quiz" })).rejects.toThrow(/cannot tell/);
    await expect(putFile(store, "QUIZ", textFile("labels.csv", "id"))).rejects.toThrow(/cannot tell/);
    await expect(deleteDataset(store, "Quiz")).rejects.toThrow(/cannot tell/);
  });

  test("that is taken over leaves the other class's batches out of training", async () => {
    const pipeline = memoryPipeline();
    const claim = {
      location: scratch.path("none"),
      dataset: "quiz",
      folder: asFolder("10/quiz", classB),
      files: filesOf(classB),
      replace: true,
    };
    await pipeline.store.put("batches/quiz/b.csv", Buffer.from(classA.responses.replace(/^S/gm, "T")));
    await pipeline.train("quiz", classA, QUICK);
    await pipeline.retrain("quiz");
    await (await claimDataset(pipeline.store, claim)).accept();
    await pipeline.train("quiz", classB, QUICK);
    await pipeline.retrain("quiz");
    expect(await liveRelease(pipeline.store, "quiz")).toMatchObject({ number: 3, size: { students: 30 } });
  });
});

test("where case does not count, a file outlives its upload under another spelling", async () => {
  const store = new MemoryStore();
  const put = store.put.bind(store);
  store.put = (key, body) => put(key.toLowerCase(), body);
  await putFile(store, "exam", textFile("responses.csv", "old"));
  await putFile(store, "exam", textFile("Responses.csv", "new"));
  expect(String(await store.get("datasets/exam/responses.csv"))).toBe("new");
  await replaceFiles(store, "exam", [textFile("RESPONSES.csv", "newer")]);
  expect(String(await store.get("datasets/exam/responses.csv"))).toBe("newer");
});

test("a stack project keeps its owner's cdk.json, however the system spells paths", async () => {
  const template = scratch.write("template", { "cdk.json": "ours" });
  scratch.write("template/lambda", {});
  const project = scratch.write("project", { "cdk.json": "mine", "app.cjs": "" });
  scratch.write("project/lambda/inference", {});
  await writeStackProject(template, project);
  expect(readFileSync(`${project}/cdk.json`, "utf8")).toBe("mine");
});

describe("an output", () => {
  const exam = asFolder("exam", classA);
  const at = scratch.path;
  writeFileSync(at("new.csv"), classB.responses);
  symlinkSync(`${exam}/responses.csv`, at("link.csv"));
  symlinkSync(`${exam}/labels.csv`, at("dangling.csv"));
  scratch.write("linked", { "qmatrix.csv": classA.qmatrix });
  scratch.write("raw", { "7a.csv": classA.responses });
  symlinkSync(at("raw/7a.csv"), at("linked/responses.csv"));
  scratch.write("course", { "students.csv": "id,name" });
  scratch.write("course/week 1", { "responses.csv": classA.responses });
  const model = at(`store/models/exam/1-${"a".repeat(20)}/dina`);
  const check = (name, ...args) => {
    const program = createProgram();
    program.commands.find((command) => command.name() === name).action(() => {});
    return program.parseAsync(["--store", at("store"), name, ...args], { from: "user" });
  };

  test.each([
    [["--out", `${exam}/responses.csv`], /responses file belongs/],
    [["--out", `${exam}/Labels.xlsx`], /labels file belongs/],
    [["--out", at("link.csv")], /responses file belongs/],
    [["--out", at("dangling.csv")], /labels file belongs/],
    [["--out", at("linked/responses.csv")], /responses file belongs/],
    [["--out", at("course/students.csv")], /students file belongs/],
    [["--out", `${model}/card.json`], /store keeps/],
    [["--out", at("store/results/exam/7b.csv.csv")], /store keeps/],
    [["--report-each", at("store/batches/exam")], /store keeps/],
    [["--out", at("new.csv")], /overwrite the input/],
    [["--labels", at("link.csv"), "--out", at("link.csv")], /overwrite the input/],
    [["--report", `${exam}/qmatrix.csv`], /\.html/],
    [["--report", at("x.pdf")], /print it/],
    [["--out", at("x.pdf")], /--report/],
    [["--out", at("r"), "--report", at("exam/../R")], /Two outputs/],
    [["--out", at("each"), "--report-each", at("each")], /Two outputs/],
    [["--out", at("store/releases/exam/1.json")], /store keeps/],
  ])("is refused: %#", (options, message) =>
    expect(check("diagnose", "exam", at("new.csv"), ...options)).rejects.toThrow(message),
  );

  test("is checked for every command, and may replace an earlier one", async () => {
    await expect(check("inspect", "exam", "--report", `${exam}/qmatrix.csv`)).rejects.toThrow(/\.html/);
    await expect(check("results", "exam", "--out", `${exam}/qmatrix.csv`)).rejects.toThrow(/file belongs/);
    await expect(check("inspect", "exam", "--tables", `${exam}/responses.xlsx`)).rejects.toThrow(
      /file belongs/,
    );
    await expect(check("export", "exam", "--out", model)).rejects.toThrow(/store keeps/);
    await check("results", "exam", "--out", at("store/results/exam/term 1.csv"));
    scratch.write("out", { "students.csv": "earlier" });
    await check("results", "exam", "--out", at("out/students.csv"), "--report", `${exam}/class.html`);
    await check("convert", at("new.csv"), "--out", `${exam}/responses.csv`);
  });

  test("of convert replaces an earlier conversion, and other answers only by force", async () => {
    const table = `${asFolder("converted", classA)}/responses.csv`;
    const convert = (...more) =>
      createProgram().parseAsync(["convert", at("new.csv"), "--out", table, ...more], { from: "user" });
    await expect(convert()).rejects.toThrow(/--force/);
    expect(readFileSync(table, "utf8")).toBe(classA.responses);
    await convert("--force");
    await convert();
  });
});

describe("a store in a folder", () => {
  test("is deleted without its user's own files, and with what a killed writer left", async () => {
    const pipeline = memoryPipeline(new FolderStore(scratch.path("work")));
    await pipeline.store.put("batches/exam/b", Buffer.from(classB.responses));
    await pipeline.train("exam", classA, QUICK);
    const own = [
      "results/exam/term 1.csv",
      "results/exam/report.html",
      "models/exam/model.onnx",
      "work/exam/notes.txt",
    ];
    for (const key of own) await pipeline.store.put(key, Buffer.from("mine"));
    scratch.write("work/datasets/never", { ".unfinished-99999999-a": "S001" });
    await deleteDataset(pipeline.store, "exam");
    await deleteDataset(pipeline.store, "never");
    expect((await pipeline.store.list("")).map(({ key }) => key)).toEqual(own.sort());
    expect(existsSync(scratch.path("work/datasets"))).toBe(false);
  });

  test.each([1, 2])("that is copied answers no batch again: format %i", async (format) => {
    const [first, copy] = ["first", "copy"].map((name) => scratch.path(`${name}-${format}`));
    const pipeline = memoryPipeline(new FolderStore(first));
    await pipeline.store.put("batches/exam/b.csv", Buffer.from(classB.responses));
    await pipeline.train("exam", classA, QUICK);
    await pipeline.train("exam", classB, QUICK);
    const { version } = await pipeline.store.stat("batches/exam/b.csv");
    if (format === 1)
      await pipeline.store.put(
        "answered/exam/b.csv.json",
        publicBytes({ version, release: 1, failed: false, notices: [] }),
      );
    cpSync(first, copy, { recursive: true, preserveTimestamps: true });
    if (format === 2) utimesSync(`${copy}/batches/exam/b.csv`, 1, 1);
    await memoryPipeline(new FolderStore(copy)).deliver("batches", { dataset: "exam", file: "b.csv" });
    const [before, after] = [first, copy].map((root) =>
      readFileSync(`${root}/results/exam/b.csv.csv`, "utf8"),
    );
    expect(after).toBe(before);
  });

  const store = new FolderStore(scratch.path("faulty"));

  test.each([
    ["writeFile", "ENOSPC", /faulty: The disk is full/],
    ["mkdir", "EROFS", /faulty: The disk is read-only/],
    ["link", "ENOTSUP", /faulty: This disk has no hard links/],
  ])("says plainly when %s fails with %s", async (call, code, message) => {
    faults.set(call, [code]);
    await expect(store.create("a/b", Buffer.from("x"))).rejects.toThrow(message);
    expect(await store.list("a/")).toEqual([]);
  });

  test("waits for a file that is held open for a moment", async () => {
    faults.set("rename", ["EPERM", "EBUSY"]);
    await store.put("b/c", Buffer.from("x"));
    expect(String(await store.get("b/c"))).toBe("x");
  });
});
