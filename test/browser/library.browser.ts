import { once } from "node:events";
import { copyFileSync, readFileSync } from "node:fs";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { build } from "esbuild";
import { Hono } from "hono";
import Papa from "papaparse";
import { afterAll, expect, onTestFinished, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { scratchFolder, skillscopeJson } from "../support/cli.ts";
import { useBrowser } from "./visit.ts";

const { visit } = useBrowser();
const scratch = scratchFolder();
afterAll(scratch.remove);
const run = (...args) => skillscopeJson(...args, "--store", scratch.path("store"));
const text = (path) => readFileSync(`examples/${path}`, "utf8");
const WASM = "ort-wasm-simd-threaded.wasm";

/** WebAssembly rounds otherwise than native code, which may move a figure's last decimal. */
const near = (value) => {
  if (typeof value === "number") return expect.closeTo(value, 3);
  if (Array.isArray(value)) return value.map(near);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, near(part)]));
};

/** A site as a user would make it: the package through a bundler, onnxruntime's .wasm file, and the exports. */
async function openSite() {
  const site = scratch.write("site", {
    "index.html": '<!doctype html><script type="module" src="app.js"></script>',
  });
  await build({
    stdin: {
      contents: 'import * as library from "skillscope"; globalThis.skillscope = library;',
      resolveDir: ".",
    },
    ...{ bundle: true, format: "esm", platform: "browser", outfile: `${site}/app.js` },
  });
  copyFileSync(`node_modules/onnxruntime-web/dist/${WASM}`, `${site}/${WASM}`);
  const server = serve({
    fetch: new Hono().use(serveStatic({ root: site })).fetch,
    hostname: "127.0.0.1",
    port: 0,
  });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return visit(`http://127.0.0.1:${server.address().port}/`);
}

test("every kind's export answers in a browser as on the command line", async () => {
  const methods = {
    exam: "bayes",
    gradebook: "regressions",
    questions: "linear",
    bank: "lstm",
    course: "bayes",
  };
  for (const [dataset, method] of Object.entries(methods)) {
    await run("train", `examples/${dataset}`, "--method", method);
    await run("export", dataset, "--out", scratch.path("site", dataset));
  }
  const page = await openSite();
  const ask = (dataset, call, ...args) =>
    page.evaluate(
      async ([dataset, call, args]) => {
        const model = await globalThis.skillscope.load(dataset);
        const replies = await Promise.all([model[call](...args), model[call](...args)]);
        await model.close();
        return JSON.parse(JSON.stringify(replies[1]));
      },
      [dataset, call, args],
    );
  const answers = { answers: [{ item: "F01", score: 1 }] };
  const step = `${scratch.write("step", { "answers.json": JSON.stringify(answers) })}/answers.json`;
  const quizzes = [1, 2, 3, 4, 5, 6].map((week) => `week ${week}/responses`);
  const course = Object.fromEntries(
    ["students", ...quizzes].map((name) => [name, text(`course/${name}.csv`)]),
  );
  const diagnosis = near(await run("diagnose", "exam", "examples/exam.new.csv", "--detail"));

  expect(await ask("exam", "diagnose", text("exam.new.csv"), { detail: true })).toEqual(diagnosis);
  expect(await ask("exam/", "next", { answers: [] })).toEqual(await run("next", "exam"));
  expect(await ask("bank/card.json", "next", answers)).toEqual(await run("next", "bank", step));
  expect(await ask("course", "diagnose", course)).toEqual(near(await run("results", "course")));
  expect((await ask("gradebook", "grade", text("gradebook.new.csv"))).students).toEqual(
    near((await run("grade", "gradebook", "examples/gradebook.new.csv")).students),
  );
  expect(await ask("questions", "bloom", text("questions.new.csv"))).toEqual(
    near(await run("bloom", "examples/questions.new.csv", "--dataset", "questions")),
  );
  await expect(ask("nowhere", "next")).rejects.toThrow(
    /InputError: .*nowhere\/card.json: the server answered 404/,
  );

  const rows = Papa.parse(text("exam.new.csv"), { dynamicTyping: true, skipEmptyLines: true }).data;
  const workbook = [...(await writeWorkbook(rows).toBuffer())];
  const fromWorkbook = await page.evaluate(async (bytes) => {
    const fetched = ["card.json", "model.onnx"].map(
      async (name) => new File([await (await fetch(`exam/${name}`)).blob()], name),
    );
    const model = await globalThis.skillscope.load(await Promise.all(fetched));
    return JSON.stringify(
      await model.diagnose(new File([Uint8Array.from(bytes)], "class.xlsx"), { detail: true }),
    );
  }, workbook);
  expect(JSON.parse(fromWorkbook)).toEqual(diagnosis);
});
