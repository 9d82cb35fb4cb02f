import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import AdmZip from "adm-zip";
import { afterAll, describe, expect, it } from "vitest";
import { scratchFolder, skillscopeJson } from "../support/cli.ts";

// Each archive holds a store that a released version wrote from the examples, and that version's own replies.
// It has all four kinds; the exam has two releases and an answered batch. The bank's prepared data are left out for size.
describe.each(readdirSync("test/fixtures/stores"))("the store in %s", (archive) => {
  const scratch = scratchFolder();
  afterAll(scratch.remove);
  new AdmZip(`test/fixtures/stores/${archive}`).extractAllTo(scratch.path());
  const run = (...args) => skillscopeJson(...args, "--store", scratch.path("store"));
  const released = (name) => JSON.parse(readFileSync(scratch.path("replies", `${name}.json`), "utf8"));
  const diagnose = (...more) => run("diagnose", "exam", scratch.path("exam.new.csv"), ...more);

  /** Every field of the released reply is still there, with numbers equal but for the processor's rounding. */
  const near = (value) => {
    if (typeof value === "number") return expect.closeTo(value, 3);
    if (Array.isArray(value)) return value.map(near);
    if (value === null || typeof value !== "object") return value;
    return expect.objectContaining(
      Object.fromEntries(Object.entries(value).map(([key, part]) => [key, near(part)])),
    );
  };

  it("answers as it did", async () => {
    expect(await diagnose()).toEqual(near(released("exam")));
    expect(await diagnose("--release", "1")).toEqual(near(released("exam-1")));
    expect(await run("grade", "gradebook", scratch.path("gradebook.new.csv"))).toEqual(
      near(released("gradebook")),
    );
    expect(await run("next", "bank")).toEqual(released("bank"));
    const tagged = await run("bloom", scratch.path("questions.new.csv"), "--dataset", "questions");
    expect(tagged.questions.map(({ level }) => level)).toEqual(
      released("questions").questions.map(({ level }) => level),
    );
  });

  it.each(["exam", "gradebook", "questions", "bank"])("inspects and exports %s", async (dataset) => {
    const report = scratch.path(`${dataset}.html`);
    const { status, release } = await run("inspect", dataset, "--report", report);
    expect(status).toBe("live");
    expect(readFileSync(report, "utf8")).toContain(release.method);
    await run("export", dataset, "--out", scratch.path(`${dataset} model`));
    expect(readdirSync(scratch.path(`${dataset} model`)).sort()).toEqual(
      ["card.json", ...release.graphs.map((graph) => `${graph}.onnx`)].sort(),
    );
  });

  it("rolls back, and retrains on its batch", async () => {
    await run("rollback", "exam");
    expect((await diagnose()).students).toEqual(near(released("exam-1").students));
    appendFileSync(scratch.path("store/datasets/exam/labels.csv"), "S060,1,1,1,1,1\n");
    await run("retrain", "exam");
    const { run: last, release } = await run("inspect", "exam");
    expect(last).toMatchObject({ reason: "retrain", state: expect.stringMatching(/released|withheld/) });
    expect(release.size.students).toBe(last.state === "released" ? 88 : 60);
  });
});
