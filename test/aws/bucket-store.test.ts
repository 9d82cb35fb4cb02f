import { afterAll, describe, expect, it } from "vitest";
import { scratchFolder, skillscopeIn } from "../support/cli.ts";
import { environmentFor, startEmulator } from "./support/emulator.ts";
import { examFiles } from "./support/exam-files.ts";

const aws = await startEmulator();
const scratch = scratchFolder();
afterAll(async () => {
  await aws.stop();
  scratch.remove();
});

const EXAM = examFiles(60);
const home = scratch.write("home", { "qmatrix.csv": EXAM.qmatrix, "responses.csv": EXAM.responses(60) });
const skillscope = (call: string[], environment: object = {}) =>
  skillscopeIn({ cwd: home, env: { ...environmentFor(aws, "owner"), HOME: home, ...environment } }, call);

describe("--store s3://", () => {
  it("runs the pipeline here on a bucket that no stack serves", async () => {
    const call = [
      "train",
      ".",
      "--method",
      "dina",
      "--name",
      "exam",
      "--json",
      "--store",
      `s3://${await aws.makeBucket()}`,
    ];
    const { stdout, stderr } = await skillscope(call);
    expect(JSON.parse(stdout), stderr).toMatchObject({ status: "live" });
  });

  it.each([
    ["bad-store", "s3://bucket/folder", {}],
    ["no-bucket", "s3://absent", {}],
    ["no-region", "s3://absent", { AWS_REGION: undefined }],
    ["no-credentials", "s3://absent", { AWS_ACCESS_KEY_ID: undefined, AWS_SECRET_ACCESS_KEY: undefined }],
  ])("says %s", async (code, place, environment) => {
    const { status, stdout } = await skillscope(["list", "--json", "--store", place], environment);
    expect([status, JSON.parse(stdout).error.code]).toEqual([2, code]);
  });
});
