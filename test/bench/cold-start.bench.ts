// From the start of a function's process to its first diagnosis, with the model fetched from S3 on loopback.

import { examFiles, settingsFile } from "../aws/support/exam-files.ts";
import { httpEvent } from "../aws/support/http-event.ts";
import { printTable, quantile } from "./harness.ts";
import { lambdaStack } from "./lambda-stack.ts";

const STARTS = 15;
const TARGET_MILLISECONDS = 600;

const stack = await lambdaStack();
const exam = examFiles(300, 30, 6);
await stack.store.put("datasets/exam/settings.json", settingsFile({ methods: ["bayes"] }));
await stack.store.put("datasets/exam/qmatrix.csv", exam.qmatrix);
await stack.store.put("datasets/exam/responses.csv", exam.responses());
await stack.settle();

const request = httpEvent("POST", "/v1/datasets/exam/diagnose", exam.responses(30));
const starts: { wall: number; cpuSeconds: number; megabytes: number }[] = [];
while (starts.length < STARTS) {
  const began = performance.now();
  const lambda = await stack.start("api");
  const { body } = await lambda.invoke(request);
  starts.push({ wall: performance.now() - began, ...lambda.usage() });
  lambda.stop();
  if (JSON.parse(body).students?.length !== 30) throw new Error(`No diagnosis came: ${body}`);
}
await stack.stop();

const of = (field: keyof (typeof starts)[number], share = 0.5) =>
  quantile(
    starts.map((start) => start[field]),
    share,
  );
printTable(
  `First answer of the api function: 30 students, 30 items, 6 skills; ${STARTS} starts`,
  ["Median", "Slowest", "CPU time", "Peak memory", "Target"],
  [
    [
      ...[of("wall"), of("wall", 1), of("cpuSeconds") * 1000].map(
        (milliseconds) => `${Math.round(milliseconds)} ms`,
      ),
      `${Math.round(of("megabytes"))} MB`,
      `${TARGET_MILLISECONDS} ms: ${of("wall") <= TARGET_MILLISECONDS ? "met" : "missed"}`,
    ],
  ],
);
