import { join } from "node:path";
import { METHODS as BLOOM_METHODS } from "../../shared/kinds/bloom/data.ts";
import { METHODS as GRADES_METHODS } from "../../shared/kinds/grades/methods/fit.ts";
import { METHOD_NAMES as MASTERY_METHODS } from "../../shared/kinds/mastery/methods/methods.ts";
import { ADAPTIVE_METHODS } from "../../shared/kinds/topic-bank/card.ts";
import { scratchFolder, skillscopeJson } from "../support/cli.ts";

// For .ci/onnx: writes one folder per exported release into the folder given.

const [destination] = process.argv.slice(2);
const scratch = scratchFolder();
process.on("exit", scratch.remove);

async function simulated(skills, items) {
  const folder = scratch.path(`${skills}-skills`);
  await skillscopeJson("simulate", folder, "--skills", `${skills}`, "--items", `${items}`);
  return folder;
}

const datasets = [
  ["exam", "examples/exam", MASTERY_METHODS],
  ["gradebook", "examples/gradebook", Object.keys(GRADES_METHODS)],
  ["questions", "examples/questions", Object.keys(BLOOM_METHODS)],
  ["bank", "examples/bank", ADAPTIVE_METHODS],
  // These sizes get graphs of another form: blocks of items, and a network in place of listed profiles.
  ["long", await simulated(12, 300), ["bayes"]],
  ["wide", await simulated(15, 45), ["bayes"]],
];

const store = ["--store", scratch.path("store")];
for (const [dataset, folder, methods] of datasets) {
  for (const method of methods) {
    const name = `${dataset}-${method}`;
    await skillscopeJson("train", folder, "--name", name, "--method", method, ...store);
    const exported = await skillscopeJson("export", name, "--out", join(destination, name), ...store);
    if (exported.method !== method || !exported.files.some((file) => file.endsWith(".onnx"))) {
      throw new Error(`${name} exported ${JSON.stringify(exported)}`);
    }
  }
}
