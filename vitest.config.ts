import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

// Set here, in the main process, so that every test worker and child process inherits them.
Object.assign(process.env, {
  ORT_DISABLE_TELEMETRY: "1",
  CDK_DISABLE_CLI_TELEMETRY: "true",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_ENDPOINT_URL: "http://127.0.0.1:9",
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_REGION: "us-east-1",
});

const FILES = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((name) => `test/${name.replaceAll("\\", "/")}`)
  .filter((path) => /\.test\.tsx?$/.test(path));
/** A kill at every write starts the program dozens of times, so only the long run of faults has it. */
const asked = FILES.filter((path) => process.env.FAULT_SEEDS || path !== "test/faults/kill.test.ts");
const mocks = (path: string): boolean => /\bvi\.(mock|stub|spyOn|useFake)/.test(readFileSync(path, "utf8"));
const LIMITS = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      // Loading and warming the same modules for every file would take a quarter of the time.
      { test: { ...LIMITS, name: "shared", include: asked.filter((path) => !mocks(path)), isolate: false } },
      { test: { ...LIMITS, name: "mocked", include: asked.filter(mocks) } },
    ],
  },
});
