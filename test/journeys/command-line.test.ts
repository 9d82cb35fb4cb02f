import { readFileSync } from "node:fs";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { afterAll, beforeAll, expect, test } from "vitest";
import { train } from "../../app/library.ts";
import { METHOD_NAMES } from "../../shared/kinds/mastery/methods/methods.ts";
import { scratchFolder, skillscope, skillscopeJson } from "../support/cli.ts";
import { exampleText } from "../support/pipeline.ts";

const scratch = scratchFolder();
const STORE = ["--store", scratch.path("store")];
const BATCH = "examples/exam.new.csv";
const tables = Object.fromEntries(
  ["qmatrix", "responses", "labels"].map((name) => [name, exampleText(`exam/${name}.csv`)]),
);
const cellsOf = (csv) =>
  csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));

let training = { stdout: "" };
let reply = { students: [] };
beforeAll(async () => {
  training = await skillscope("train", "examples/exam", ...STORE);
  reply = await skillscopeJson("diagnose", "exam", BATCH, ...STORE);
});
afterAll(scratch.remove);

test("the README's example trains, compares and diagnoses", async () => {
  expect(training.status).toBe(0);
  expect(training.stdout).toContain("Release 1 of exam is live, with bayes");
  expect((await skillscope("inspect", "exam", ...STORE)).stdout).toMatch(/sdcm-da-nn +0\.\d+ ± /);
  const [header, ...rows] = cellsOf((await skillscope("diagnose", "exam", BATCH, ...STORE)).stdout);
  expect(header.slice(0, 6)).toEqual(["id", ...reply.skills]);
  expect(rows.map(([id]) => id)).toEqual(
    cellsOf(exampleText("exam.new.csv"))
      .slice(1)
      .map(([id]) => id),
  );
  rows.forEach((row, student) => {
    expect(Number(row[1])).toBeCloseTo(reply.students[student].mastery[0], 3);
  });
});

test("worker threads and the library in memory give the same numbers", async () => {
  const model = await train(tables, { methods: ["bayes"] });
  expect((await model.diagnose(exampleText("exam.new.csv"))).students).toEqual(reply.students);
});

test("an exported model and its card are enough to diagnose", async () => {
  const { files } = await skillscopeJson("export", "exam", "--out", scratch.path("export"), ...STORE);
  const card = JSON.parse(readFileSync(files[1], "utf8"));
  const [header, ...rows] = cellsOf(exampleText("exam.new.csv"));
  const signs = { 1: 1, 0: -1, "": 0 };
  const answers = rows.flatMap((row) => card.items.map(({ name }) => signs[row[header.indexOf(name)]]));
  const session = await InferenceSession.create(files[0]);
  const { mastery } = await session.run({
    answers: new Tensor("float32", answers, [rows.length, card.items.length]),
  });
  expect(card.skills).toEqual(reply.skills);
  reply.students
    .flatMap((student) => student.mastery)
    .forEach((chance, cell) => {
      expect(mastery.data[cell]).toBeCloseTo(chance, 5);
    });
});

test("a bad file gets one message with its place and remedy, exits 2, and leaves the release live", async () => {
  const responses = tables.responses.replace(/^(S002,)[^,]*/m, "$1maybe so");
  const folder = scratch.write("bad", {
    "qmatrix.csv": tables.qmatrix.replace(/,key$/m, ",notes"),
    "responses.csv": responses,
  });
  const { status, stdout, stderr } = await skillscope("train", folder, "--name", "exam", "--json", ...STORE);
  expect(status).toBe(2);
  expect(JSON.parse(stdout).error).toMatchObject({
    file: "responses.csv",
    row: 3,
    column: cellsOf(responses)[0][1],
  });
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining('"maybe so"')]);
  expect(await skillscopeJson("list", ...STORE)).toMatchObject({
    datasets: [{ status: "live", release: 1 }],
  });
});

test.each([
  [["diagnose", "absent", BATCH], /no dataset "absent"/],
  [["diagnose", "exam", "absent.csv"], /no such file/],
  [["diagnose", "exam", "examples"], /folder where a file/],
  [["train", "examples/exam", "--seed", "soon"], /--seed/],
  [["train", "examples/exam", "--name", "../up"], /cannot name a dataset/],
  [["train", "docs"], /no table with a known name/],
  [["rollback", "exam"], /no earlier model/],
  [["trian"], /Did you mean train/],
])("%j exits 2", async (args, message) => {
  expect(await skillscope(...args, ...STORE)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a store that is a file exits 2", async () => {
  expect(await skillscope("list", "--store", BATCH)).toMatchObject({ status: 2, stdout: "" });
});

test("results in a .tsv file are separated by tabs", async () => {
  await skillscope("diagnose", "exam", BATCH, "--out", scratch.path("out.tsv"), ...STORE);
  expect(readFileSync(scratch.path("out.tsv"), "utf8")).toMatch(/^id\tSimplifying\t.*\nS061\t/);
});

test("results never overwrite their input", async () => {
  const path = `${scratch.write("own", { "class.csv": exampleText("exam.new.csv") })}/class.csv`;
  expect((await skillscope("diagnose", "exam", path, "--out", path, ...STORE)).status).toBe(2);
  expect(readFileSync(path, "utf8")).toBe(exampleText("exam.new.csv"));
});

test("the help names every method", async () => {
  const { stdout } = await skillscope("train", "--help");
  for (const method of METHOD_NAMES) expect(stdout).toContain(method);
});
