import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { scratchFolder, skillscope, skillscopeJson } from "../support/cli.ts";

const scratch = scratchFolder();
const store = ["--store", scratch.path("store")];
const NEW_CLASS = "examples/exam.new.csv";

function requestFile(request) {
  scratch.write("requests", { "answers.json": JSON.stringify(request) });
  return scratch.path("requests", "answers.json");
}

beforeAll(() => skillscopeJson("train", "examples/exam", "--method", "dina", "--most-items", "2", ...store));
afterAll(scratch.remove);

describe("next", () => {
  it("begins without a file, and keeps to the release that it is given after a retraining", async () => {
    const first = await skillscopeJson("next", "exam", ...store);
    expect(first).toEqual({
      release: 1,
      done: false,
      item: expect.any(String),
      text: expect.any(String),
      keyed: true,
    });
    await skillscopeJson("train", "examples/exam", "--method", "dina", ...store);
    const items = readFileSync("examples/exam/responses.csv", "utf8")
      .split(/\r?\n/)[0]
      .split(",")
      .slice(1, 3);
    const answers = items.map((item) => ({ item, score: 1 }));
    const { stdout } = await skillscope("next", "exam", requestFile({ release: 1, answers }), ...store);
    expect(stdout).toMatch(/^Done: the test has reached its maximum length \(release 1\)/);
    expect(await skillscopeJson("next", "exam", requestFile({ answers }), ...store)).toMatchObject({
      release: 2,
      done: false,
    });
  });

  it("names an unknown item, and exits with 2", async () => {
    const { status, stderr } = await skillscope(
      "next",
      "exam",
      requestFile({ answers: [{ item: "Z9", score: 1 }] }),
      ...store,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('"Z9"')]);
  });
});

describe("replay", () => {
  it("tries other settings, and draws both orders", async () => {
    const options = [
      "--least-items",
      "9",
      "--most-items",
      "9",
      "--students",
      "20",
      "--plot",
      scratch.path("replay.svg"),
    ];
    const reply = await skillscopeJson("replay", "exam", NEW_CLASS, ...options, ...store);
    expect(reply).toMatchObject({ students: 20, stopping: { meanItems: 9 } });
    expect(reply.lengths.at(-1)).toMatchObject({
      items: 24,
      adaptive: { profiles: 1 },
      random: { profiles: 1 },
    });
    expect(readFileSync(scratch.path("replay.svg"), "utf8")).toMatch(/Adaptive order.*Random order.*<path/s);
  });

  it("keeps to the labelled students when judging against labels", async () => {
    const files = ["examples/exam/responses.csv", "--labels", "examples/exam/labels.csv"];
    expect((await skillscopeJson("replay", "exam", ...files, ...store)).students).toBe(24);
  });
});
