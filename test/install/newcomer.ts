// Compiled and run by .ci/install in a folder that holds nothing but the installed package.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { type Diagnosis, InputError, load, type Settings, train } from "skillscope";

const PROGRAM = "node_modules/.bin/skillscope";
const EXAM = "node_modules/skillscope/dist/examples/exam";
const batch = readFileSync(`${EXAM}.new.csv`, "utf8");
const table = (name: string) => readFileSync(`${EXAM}/${name}.csv`);

execFileSync(PROGRAM, ["train", EXAM]);
const output = execFileSync(PROGRAM, [
  "diagnose",
  "exam",
  `${EXAM}.new.csv`,
  "--report",
  "class.html",
  "--json",
]);
const { students }: Diagnosis = JSON.parse(output.toString());
assert.equal(students.length, batch.trim().split("\n").length - 1);
assert.ok(readFileSync("class.html", "utf8").includes(students[0].id));

const model = await train(
  { qmatrix: table("qmatrix"), responses: table("responses"), labels: table("labels") },
  { methods: ["bayes"] },
);
assert.deepEqual((await model.diagnose(batch, { detail: true })).students, students);
await assert.rejects(model.diagnose("id,unheard of\na,1\n"), InputError);
// @ts-expect-error The settings are typed.
const mistyped: Settings = { seed: "one" };
await assert.rejects(
  train({ qmatrix: table("qmatrix"), responses: table("responses") }, mistyped),
  InputError,
);
// @ts-expect-error So are the methods' names,
const misspelt: Settings = { methods: ["bayse"] };
await assert.rejects(
  train({ qmatrix: { Q1: ["add"] }, responses: [{ id: 1, Q1: 1 }] }, misspelt),
  (error) => {
    assert(error instanceof InputError);
    // @ts-expect-error and the errors' codes.
    assert(error.code !== "unknown-metod");
    return true;
  },
);

execFileSync(PROGRAM, ["export", "exam", "--out", "exported"]);
await model.save("saved");
for (const folder of ["exported", "saved"]) {
  const loaded = await load(folder, { kind: "mastery" });
  assert.deepEqual((await loaded.diagnose(batch, { detail: true })).students, students);
}

interface Pupil {
  id: number;
  marks: { Quiz: number[]; Exam: number };
  final: number;
}
const gradebook = Array.from({ length: 40 }, (_, id): Pupil => {
  const [quiz, exam] = [id % 10, (id * 7) % 10];
  return { id, marks: { Quiz: [quiz, quiz + 1], Exam: exam }, final: 1 + Math.round((quiz + exam) / 5) };
});
const grades = await train({ gradebook }, { methods: ["ordinal"] });
assert.equal((await grades.grade([{ id: "new", marks: { Quiz: [5, 6], Exam: 5 } }])).students[0].grade, 3);
// @ts-expect-error Each kind has its own calls.
await assert.rejects(grades.diagnose(batch), InputError);

const server = spawn(PROGRAM, ["serve", "--port", "0", "--json"]);
try {
  const { url } = JSON.parse((await once(createInterface(server.stdout), "line"))[0]);
  assert.match(await (await fetch(url)).text(), /<title>.*Skillscope/);
  const reply = await fetch(`${url}/v1/datasets/exam/diagnose?detail=true`, { method: "POST", body: batch });
  assert.deepEqual(((await reply.json()) as Diagnosis).students, students);
} finally {
  server.kill();
}
console.log("The command line, the library and the server agree.");
