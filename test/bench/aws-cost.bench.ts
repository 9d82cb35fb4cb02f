// Prices real jobs from what the staged functions used on loopback: CPU time, memory and requests.
import { readdirSync, readFileSync } from "node:fs";
import { FUNCTIONS } from "../../infra/functions.ts";
import { examFiles } from "../aws/support/exam-files.ts";
import { httpEvent } from "../aws/support/http-event.ts";
import { printTable } from "./harness.ts";
import { lambdaStack } from "./lambda-stack.ts";

/** US dollars, at us-east-1's list prices and with no free tier. */
const PRICE = {
  gigabyteSecond: 0.0000166667,
  invocation: 0.2e-6,
  apiCall: 1e-6,
  s3Write: 5e-6,
  s3Read: 0.4e-6,
  sqsCall: 0.4e-6,
};
/** Our assumption: loopback has none of the wait that a function is billed for on each call to S3 or SQS. */
const SECONDS_PER_REQUEST = 0.03;
/** Each message is also received and deleted by its mapping. */
const SQS_CALLS_PER_DELIVERY = 2;

const stack = await lambdaStack();
const rows: string[][] = [];

function coolDown() {
  for (const lambda of stack.warm.values()) lambda.stop();
  stack.warm.clear();
}

/** `times` scales a sample up to the job that the row names. */
async function price(job: string, work: () => Promise<unknown>, times = 1) {
  const before = new Map([...stack.warm].map(([stage, lambda]) => [stage, lambda.usage().cpuSeconds]));
  stack.calls.length = stack.invocations.length = 0;
  await work();
  const total = { seconds: 0, dollars: 0, megabytes: 0 };
  for (const [stage, lambda] of stack.warm) {
    const { cpuSeconds, megabytes } = lambda.usage();
    const calls = stack.calls.filter(({ caller }) => caller === stage);
    const seconds = cpuSeconds - (before.get(stage) ?? 0);
    const billed = seconds + calls.length * SECONDS_PER_REQUEST;
    const perInvocation =
      PRICE.invocation + (stage === "api" ? PRICE.apiCall : SQS_CALLS_PER_DELIVERY * PRICE.sqsCall);
    total.dollars += billed * (FUNCTIONS[stage].memory / 1024) * PRICE.gigabyteSecond;
    total.dollars += stack.invocations.filter((invoked) => invoked === stage).length * perInvocation;
    for (const { operation, method, url } of calls) {
      const isRead = (method === "GET" || method === "HEAD") && !url.searchParams.has("list-type");
      total.dollars += operation ? PRICE.sqsCall : isRead ? PRICE.s3Read : PRICE.s3Write;
    }
    total.seconds += seconds;
    total.megabytes = Math.max(total.megabytes, megabytes);
  }
  const count = (value: number) => Math.round(value * times).toLocaleString("en-US");
  rows.push([
    ...[job, count(stack.invocations.length), `${count(total.seconds)} s`, count(stack.calls.length)],
    ...[`${Math.round(total.megabytes)} MB`, `$${(total.dollars * times).toPrecision(2)}`],
  ]);
  coolDown();
}

async function upload(objects: Record<string, Uint8Array>, expected: string) {
  for (const [key, bytes] of Object.entries(objects)) await stack.store.put(key, bytes);
  await stack.settle();
  if (!(await stack.store.stat(expected))) throw new Error(`${expected} was not written:\n${stack.log()}`);
}

async function priceApi(job: string, students: Uint8Array, callsPerMillion: number) {
  const event = httpEvent("POST", "/v1/datasets/large/diagnose", students);
  const call = async (times: number) => {
    for (let made = 0; made < times; made++) {
      if ((await stack.invoke("api", event)).statusCode !== 200) throw new Error("The API did not answer");
    }
  };
  await call(500);
  await price(job, () => call(2000), callsPerMillion / 2000);
}

const example = readdirSync("examples/exam").map((name) => [
  `datasets/class/${name}`,
  readFileSync(`examples/exam/${name}`),
]);
await price("Train `examples/exam`", () => upload(Object.fromEntries(example), "releases/class/1.json"));

const exam = examFiles(1_000_000, 30, 6);
const large = {
  "datasets/large/qmatrix.csv": exam.qmatrix,
  "datasets/large/responses.csv": exam.responses(5000),
};
await price("Train on 5,000 students, 30 items, 6 skills", () => upload(large, "releases/large/1.json"));
await price("A million diagnoses in one batch", () =>
  upload({ "batches/large/all.csv": exam.responses() }, "results/large/all.csv.csv"),
);
await priceApi("A million diagnoses by API, 30 a call", exam.responses(30), 1e6 / 30);
await priceApi("A million diagnoses by API, one a call", exam.responses(1), 1e6);
await stack.stop();

printTable(
  "Cost on AWS, worked out from use on loopback",
  ["Job", "Invocations", "CPU time", "S3 and SQS calls", "Peak memory", "Cost"],
  rows,
);
