import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { SendMessageCommand } from "@aws-sdk/client-sqs";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { FUNCTION_NAMES } from "../../infra/functions.ts";
import { textAt } from "../storage/contract.ts";
import { scratchFolder, skillscopeIn } from "../support/cli.ts";
import { deployOnEmulator } from "./support/emulated-stack.ts";
import { examFiles, settingsFile } from "./support/exam-files.ts";
import { httpEvent } from "./support/http-event.ts";

const stack = await deployOnEmulator();
const { store } = stack;
const scratch = scratchFolder();
afterAll(async () => {
  await stack.stop();
  scratch.remove();
});
afterEach(() =>
  expect(
    stack.calls.flatMap(({ caller, refused }) => refused.map((right) => [caller, ...right])),
    "calls that a role does not allow",
  ).toEqual([]),
);

const EXAM = examFiles(80);
const FILES = {
  "settings.json": settingsFile({ methods: ["dina", "dino"] }),
  "responses.csv": EXAM.responses(60),
  "qmatrix.csv": EXAM.qmatrix,
};
const CLASS = EXAM.responses(25);
const home = scratch.write("home", { ...FILES, "class.txt": CLASS });

function skillscope(call: string[], environment: object = {}) {
  const env = { ...stack.environmentOf("operator"), HOME: home, ...environment };
  return stack.during(skillscopeIn({ cwd: home, env }, call));
}
const ON_BUCKET = ["--store", stack.template.output("Store")];
const onBucket = async (...call: string[]) => {
  const { status, stdout, stderr } = await skillscope([...call, ...ON_BUCKET, "--json"]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
};
const api = async (method: string, path: string, body?: object) => {
  const { statusCode, body: reply } = await stack.invoke("api", httpEvent(method, path, body));
  await stack.settle();
  return { status: statusCode, ...JSON.parse(reply) };
};
const put = async (key: string, bytes: Uint8Array) => {
  await store.put(key, bytes);
  await stack.settle();
};

describe("the stack, from upload to deletion", () => {
  it("releases once the last file is in, and then answers the batch that came first", async () => {
    await put("batches/exam 1/class 7+b ü.csv", CLASS);
    for (const [name, bytes] of Object.entries(FILES)) {
      expect(await store.list("releases/")).toEqual([]);
      await put(`datasets/exam 1/${name}`, bytes);
    }
    expect(await api("GET", "/v1/datasets/exam%201"), stack.log()).toMatchObject({ release: { number: 1 } });

    expect((await skillscope(["train", ".", "--name", "exam 1"])).status).toBe(0);
    await skillscope(["diagnose", "exam 1", "class.txt", "--out", "local/result.csv"]);
    const result = await store.get("results/exam 1/class 7+b ü.csv.csv");
    expect(Buffer.from(result ?? []).toString()).toBe(readFileSync(join(home, "local/result.csv"), "utf8"));
  });

  it("answers over HTTP as the command line does", async () => {
    const local = JSON.parse((await skillscope(["diagnose", "exam 1", "class.txt", "--json"])).stdout);
    expect(local.students).toHaveLength(25);
    expect(await api("POST", "/v1/datasets/exam%201/diagnose", CLASS)).toEqual({ status: 200, ...local });
    expect(await api("POST", "/v1/datasets/exam%201/next", { answers: [] })).toMatchObject({ done: false });
    expect(await api("POST", "/v1/datasets/other/diagnose", CLASS)).toMatchObject({ status: 404 });
    const report = await stack.invoke(
      "api",
      httpEvent("POST", "/v1/datasets/exam%201/diagnose?format=html", CLASS),
    );
    expect(report.body).toMatch(/^<!doctype html>.*<main.*S025/s);
    expect(await api("GET", "/health")).toHaveProperty("version");
    expect(await api("GET", "/openapi.json")).toHaveProperty("paths");
    expect(
      (await stack.invoke("api", httpEvent("POST", "/v1/datasets/exam%201/diagnose?format=xlsx", CLASS)))
        .body,
    ).toMatch(/^UEsD/);
  });

  it("sends a class to the bucket when its reply would not fit through Lambda, and answers it there", async () => {
    const rows = Array.from({ length: 50_000 }, (_, index) => `S${index}${"-".repeat(20)},1,0,1,1,0,1,0,1`);
    const large = Buffer.from(["id,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8", ...rows].join("\n"));
    const { status, error } = await api("POST", "/v1/datasets/exam%201/diagnose", large);
    expect([status, error.message]).toEqual([413, expect.stringContaining("batches/")]);
    await put("batches/exam 1/large.csv", large);
    expect((await textAt(store, "results/exam 1/large.csv.csv"))?.trim().split("\n")).toHaveLength(50_001);
    await store.delete(["batches/exam 1/large.csv"]);
  });

  it("writes a bad batch's fault beside the results", async () => {
    await put("batches/exam 1/bad.csv", Buffer.from("id,Q1,Q2\nS001,1,0\nS001,0,0\n"));
    const { error } = JSON.parse((await textAt(store, "results/exam 1/bad.csv.error.json")) ?? "");
    expect(error).toMatchObject({ file: "bad.csv", row: 3 });
  });

  it("retrains on the schedule when a batch is new, and not otherwise", async () => {
    await put("batches/exam 1/later.csv", EXAM.responses(80));
    for (const _night of [1, 2]) {
      await stack.invoke("retrain", {});
      await stack.settle();
      expect(await store.folders("runs/exam 1/")).toEqual(["1", "2"]);
    }
    expect(await api("GET", "/v1/datasets/exam%201")).toMatchObject({
      release: { number: 2, size: { students: 80 } },
    });
  });

  it("lets the other routes do their work", async () => {
    expect(await api("POST", "/v1/datasets/exam%201/rollback")).toMatchObject({ release: { number: 3 } });
    await api("PUT", "/v1/datasets/exam%201/files/settings.json", settingsFile({ methods: ["dina"] }));
    for (const route of [
      "POST /train",
      "POST /retrain",
      "GET /releases",
      "GET /report",
      "GET /export/card.json",
      "GET /files/settings.json",
    ]) {
      const [method, path] = route.split(" ");
      const { statusCode } = await stack.invoke("api", httpEvent(method, `/v1/datasets/exam%201${path}`));
      expect(statusCode, route).toBeLessThan(300);
    }
    await stack.settle();
    expect(await api("GET", "/v1/datasets")).toMatchObject({
      datasets: [{ name: "exam 1", method: "dina" }],
    });
  });

  it("forgets a student whom a batch's fault names, and answers that batch again", async () => {
    await put("batches/exam 1/twice.csv", Buffer.from("id,Q1,Q2\nZ999,1,0\nZ999,0,0\nZ998,1,1\n"));
    expect(await api("DELETE", "/v1/datasets/exam%201/students?id=Z999")).toMatchObject({ status: 200 });
    expect(await textAt(store, "results/exam 1/twice.csv.csv")).toContain("Z998");
  });

  it("passes over S3's test event, and gives an unreadable message up", async () => {
    const { queues } = JSON.parse((await textAt(store, "deployment.json")) ?? "");
    for (const MessageBody of [
      '{"Service":"Amazon S3","Event":"s3:TestEvent"}',
      "S001 got everything wrong",
    ]) {
      await stack.aws.sqs.send(new SendMessageCommand({ QueueUrl: queues.requests.url, MessageBody }));
    }
    await stack.settle();
    const events = [...stack.log().matchAll(/"message":"(message-\w+)"/g)].map(([, event]) => event);
    expect(events).toEqual([...Array(5).fill("message-failed"), "message-unreadable"]);
  });

  it("takes the daily call that keeps the trainer active, and touches nothing", async () => {
    const before = stack.calls.length;
    const event = JSON.parse(stack.template.all("AWS::Events::Rule")[0].Targets[0].Input);
    expect(await stack.invoke("train", event)).toEqual({ batchItemFailures: [] });
    expect(stack.calls).toHaveLength(before);
  });

  it("trains for the command line under the operator's policy", async () => {
    const before = stack.invocations.length;
    expect(await onBucket("train", ".", "--name", "second", "--method", "dina")).toMatchObject({
      status: "live",
    });
    expect(stack.invocations.slice(before)).toContain("train");
    expect((await onBucket("diagnose", "second", "class.txt")).students).toHaveLength(25);
    await onBucket("delete", "second");
  });

  // Too slow for `npm test`, so `.ci/lambda` runs it.
  it.runIf(process.env.SKILLSCOPE_LAMBDA_RUNTIME).each([
    ["exam", "diagnose"],
    ["gradebook", "grade"],
    ["questions", "bloom"],
  ])(
    "trains every default method of the %s example, and answers with the winner",
    async (name, verb) => {
      expect(await onBucket("train", resolve("examples", name))).toMatchObject({ status: "live" });
      const reply = await api(
        "POST",
        `/v1/datasets/${name}/${verb}`,
        readFileSync(`examples/${name}.new.csv`),
      );
      expect(reply).toMatchObject({ status: 200, release: 1 });
      await onBucket("delete", name);
      expect(stack.log()).not.toContain("task-failed");
    },
    600_000,
  );

  it.runIf(process.env.SKILLSCOPE_LAMBDA_RUNTIME)(
    "trains the bank example, and starts a test from it",
    async () => {
      await onBucket("train", resolve("examples/bank"));
      expect(await api("POST", "/v1/datasets/bank/next", { answers: [] })).toMatchObject({ done: false });
      await onBucket("delete", "bank");
      expect(stack.log()).not.toContain("task-failed");
    },
    600_000,
  );

  const NETWORK = ["train", resolve("examples/exam"), "--method", "sdcm-da-nn"];

  it("tells a trainer without TensorFlow to deploy the image, and not to install anything", async () => {
    const { stdout } = await skillscope([...NETWORK, "--engine", "tensorflow", ...ON_BUCKET, "--json"]);
    expect(JSON.parse(stdout).error.message).toMatch(/^(?!.*npm install).*"trainerPackage": "image"/);
    await onBucket("delete", "exam");
  });

  it.runIf(process.env.SKILLSCOPE_LAMBDA_RUNTIME)(
    "trains with TensorFlow's native binding, and diagnoses as the default engine's model does",
    async () => {
      const installed = join(process.env.SKILLSCOPE_LAMBDA_RUNTIME, "tfjs/node_modules/@tensorflow");
      symlinkSync(installed, join(stack.staged, "training/node_modules/@tensorflow"));
      const trainer = await stack.restart("train", { TF_CPP_MIN_LOG_LEVEL: "2" });
      const profilesBy = async (engine: string): Promise<number[]> => {
        expect(await onBucket(...NETWORK, "--engine", engine, "--name", engine)).toMatchObject({
          status: "live",
        });
        const { students } = await api(
          "POST",
          `/v1/datasets/${engine}/diagnose`,
          readFileSync("examples/exam.new.csv"),
        );
        await onBucket("delete", engine);
        return students.flatMap(({ profile }) => profile);
      };
      const expected = await profilesBy("onnx");
      expect(trainer.hasLoaded("tfjs_binding.node")).toBe(false);
      const found = await profilesBy("tensorflow");
      expect(trainer.hasLoaded("tfjs_binding.node")).toBe(true);
      // Rounding differs between the engines and grows over a training, which may tip a close call.
      expect(found.filter((call, at) => call === expected[at]).length / expected.length).toBeGreaterThan(
        0.98,
      );
    },
    600_000,
  );

  it("keeps nothing of a deleted dataset", async () => {
    await api("DELETE", "/v1/datasets/exam%201");
    expect((await store.list("")).map(({ key }) => key)).toEqual(["deployment.json"]);
  });

  it("has run every function, and logged JSON with no student or file in it", () => {
    expect(new Set(stack.calls.map(({ caller }) => caller))).toEqual(
      new Set(["augment", "train", "infer", "api", "retrain", "operator"]),
    );
    expect(new Set(stack.warm.keys())).toEqual(new Set(FUNCTION_NAMES));
    const lines = stack
      .log()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual(
      expect.objectContaining({ message: "run-released", dataset: "exam 1", level: "INFO" }),
    );
    expect(stack.log()).not.toMatch(/S0\d\d|class 7|\.csv/);
  });
});

describe("the inference bundle", () => {
  it("is under 60 MB", () => {
    const folder = join(stack.staged, "inference");
    const sizes = readdirSync(folder, { recursive: true }).map(
      (path) => statSync(join(folder, `${path}`)).size,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(60e6);
  });

  it("holds no training code", () => {
    const TRAINING =
      /\/(trainers?|train|fit|prepare|augment|review)\.ts$|network\/(?!(onnx-|lazy-)?session|prune)|bayes\/|bi-qnn|sdcm-da|classical\/|tensorflow/;
    const within = (bundle: "inference" | "training") =>
      Object.entries(Object.values(stack.contents[bundle].outputs)[0].inputs)
        .filter(([path, { bytesInOutput }]) => bytesInOutput > 0 && TRAINING.test(path))
        .map(([path]) => path);
    expect(within("inference")).toEqual([]);
    expect(within("training").length).toBeGreaterThan(20);
  });
});
