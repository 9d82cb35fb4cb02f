// Compiled by .ci/client beside the client that it generates, so a wrong type in the contract fails here.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { client } from "./generated/client.gen.js";
import * as api from "./generated/index.js";

const [baseUrl, token, examples] = process.argv.slice(2);
const path = { name: "unit #2" };
const fileOf = (name: string) => new Blob([readFileSync(`${examples}/${name}`)]);

client.setConfig({ baseUrl });
const refusal: api.ErrorReply | undefined = (await api.getHealth()).error;
assert.equal(refusal?.error.code, "unauthorised");
client.setConfig({ auth: ({ scheme }) => (scheme === "bearer" ? token : undefined) });
assert.equal((await api.getHealth()).data?.status, "ok");

const files = {
  "settings.json": new Blob(['{"method": "dina"}']),
  "qmatrix.csv": fileOf("exam/qmatrix.csv"),
  "responses.csv": fileOf("exam/responses.csv"),
};
for (const [file, body] of Object.entries(files))
  await api.putDatasetFile({ path: { ...path, file }, body, throwOnError: true });
for (let waits = 0; !(await api.getDataset({ path })).data?.release; waits++) {
  assert(waits < 600, "No release was made");
  await sleep(200);
}

const body: api.Answers = { students: [{ id: "17", answers: { Q01: 1, Q02: 0 } }] };
const { data } = await api.postDatasetDiagnose({ path, body, throwOnError: true });
assert(data.kind === "mastery");
assert.equal(data.students[0].mastery.length, data.skills.length);

const step = await api.postDatasetNext({ path, body: { answers: [] }, throwOnError: true });
assert.equal(step.data.done, false);
const wrong = await api.postDatasetDiagnose({ path, body, query: { release: 9 } });
assert.equal(wrong.error?.error.code, "unknown-release");
assert.match(String((await api.getDatasetReport({ path, parseAs: "text" })).data), /^<!doctype html>/i);
const tagged = await api.postBloom({
  body: { questions: [{ text: "Design a kite." }] },
  query: { levels: "2" },
});
assert.equal(tagged.data?.levels.length, 2);
assert.equal((await api.deleteDataset({ path })).data?.dataset, path.name);
console.log("The generated client took a dataset from upload to deletion.");
