import { beforeEach, describe, expect, test } from "vitest";
import { seededRandom } from "../../shared/numerics/random.ts";
import { deleteDataset, putFile } from "../../shared/pipeline/datasets.ts";
import { inspectDataset, listDatasets } from "../../shared/pipeline/inspection.ts";
import { AREAS } from "../../shared/pipeline/keys.ts";
import { readModel } from "../../shared/pipeline/model-files.ts";
import { liveRelease, readRelease, rollBack } from "../../shared/pipeline/releases.ts";
import { exampleText, mapMarks, memoryPipeline, simulatedTables } from "../support/pipeline.ts";
import { textFile } from "../support/public-data.ts";

const tables = simulatedTables(1);
const QUICK = { methods: ["dina"] };
const SUPERVISED = { methods: ["sdcm-da-svm"] };
const UPLOAD = { dataset: "exam", reason: "upload" };

let pipeline = memoryPipeline();
beforeEach(() => {
  pipeline = memoryPipeline();
});

const live = () => liveRelease(pipeline.store, "exam");
const put = (key, text) => pipeline.store.put(key, Buffer.from(text));
const get = async (key) => (await pipeline.store.get(key))?.toString();
const renamed = (csv, prefix) => csv.replace(/^S/gm, prefix);

describe("training", () => {
  test("the same files again start nothing", async () => {
    await pipeline.train("exam", tables, QUICK);
    expect(await pipeline.train("exam", tables, QUICK)).toEqual({});
    await pipeline.deliver("requests", UPLOAD);
    expect((await inspectDataset(pipeline.store, "exam")).run.number).toBe(1);
  });

  test("a bad file given to train replaces neither the release nor the stored files", async () => {
    await pipeline.train("exam", tables, QUICK);
    const bad = { ...tables, responses: tables.responses.replace(/^(S003,)\d/m, "$1seven") };
    await expect(pipeline.train("exam", bad, QUICK)).rejects.toMatchObject({
      place: { file: "responses.csv", row: 4, column: "Q01" },
    });
    expect(await get("datasets/exam/responses.csv")).toBe(tables.responses);
    expect((await live()).number).toBe(1);
  });

  test("a bad upload fails its run with the cause, keeps the release, and logs no student data", async () => {
    await pipeline.train("exam", tables, QUICK);
    await put("datasets/exam/responses.csv", tables.responses.replace(/^(S003,)\d/m, "$1seven"));
    await pipeline.deliver("requests", UPLOAD);
    const { status, run, release } = await inspectDataset(pipeline.store, "exam");
    expect([status, run.state, release.number]).toEqual(["live", "failed", 1]);
    expect(run.error.message).toContain("seven");
    expect(await listDatasets(pipeline.store)).toMatchObject([{ status: "live", isOutdated: true }]);
    expect(JSON.stringify(pipeline.logged)).not.toMatch(/seven|S003/);
  });

  test("a release is listed as outdated once one of its tables has gone", async () => {
    await pipeline.train("exam", tables, QUICK);
    await pipeline.store.delete(["datasets/exam/qmatrix.csv"]);
    expect(await listDatasets(pipeline.store)).toMatchObject([{ status: "live", isOutdated: true }]);
  });

  test("an incomplete dataset waits, and says for what", async () => {
    await put("datasets/exam/Q-Matrix.CSV", tables.qmatrix);
    await pipeline.deliver("requests", UPLOAD);
    expect(await inspectDataset(pipeline.store, "exam")).toMatchObject({
      status: "waiting",
      missing: ["responses"],
    });
  });

  test.each([
    [{ sede: 3 }, /"sede" is not a setting/],
    [{ seed: "x" }, /seed/],
    [{ method: "guess" }, /"guess" is not a method/],
    [{ rows: 1000 }, /not a setting of a mastery dataset/],
  ])("settings %j are refused", async (settings, message) => {
    await expect(pipeline.train("exam", tables, settings)).rejects.toThrow(message);
  });

  test("a record of a later format is refused, not misread", async () => {
    await put("releases/exam/1.json", '{"format":3}');
    await expect(live()).rejects.toThrow(/Upgrade/);
  });
});

describe("batches", () => {
  test("one that comes before any release is answered after the first", async () => {
    await put("batches/exam/early.csv", tables.responses);
    await pipeline.deliver("batches", { dataset: "exam", file: "early.csv" });
    expect(await pipeline.store.list("results/")).toEqual([]);
    await pipeline.train("exam", tables, QUICK);
    expect((await get("results/exam/early.csv.csv")).trim().split("\n")).toHaveLength(81);
  });

  test("a new version replaces the old one's result or error", async () => {
    await pipeline.train("exam", tables, QUICK);
    const send = async (text) => {
      await put("batches/exam/b.csv", text);
      await pipeline.deliver("batches", { dataset: "exam", file: "b.csv" });
      return (await pipeline.store.list("results/")).map(({ key }) => key);
    };
    expect(await send(tables.responses)).toEqual(["results/exam/b.csv.csv"]);
    expect(await send("id,Q01,Q99\na,1,0\n")).toEqual(["results/exam/b.csv.error.json"]);
    expect(JSON.parse(await get("results/exam/b.csv.error.json")).error.code).toBe("unknown-item");
    expect(await send(tables.responses)).toEqual(["results/exam/b.csv.csv"]);
  });
});

describe("retraining", () => {
  test("learns from a batch once, and not from students that it has already", async () => {
    await pipeline.train("exam", tables, QUICK);
    expect(await pipeline.retrain("exam")).toEqual({});
    await put("batches/exam/same.csv", tables.responses);
    expect(await pipeline.retrain("exam")).toEqual({});
    await put("batches/exam/new.csv", renamed(tables.responses, "T"));
    expect((await pipeline.retrain("exam")).run.state).toBe("released");
    expect((await live()).size.students).toBe(160);
    expect(await pipeline.retrain("exam")).toEqual({});
  });

  test("learns from a batch that was replaced by another of the same size", async () => {
    await pipeline.train("exam", tables, QUICK);
    await put(
      "batches/exam/new.csv",
      renamed(
        mapMarks(tables.responses, () => 1),
        "T",
      ),
    );
    await pipeline.retrain("exam");
    await put("batches/exam/new.csv", renamed(tables.responses, "T"));
    expect((await pipeline.retrain("exam")).run).toMatchObject({ number: 3, state: "released" });
    await put("batches/exam/twice.csv", renamed(tables.responses, "T"));
    expect(await pipeline.retrain("exam")).toEqual({});
  });

  test("is kept by a later train, until its batch is removed", async () => {
    await pipeline.train("exam", tables, QUICK);
    await put("batches/exam/new.csv", renamed(tables.responses, "T"));
    await pipeline.retrain("exam");
    await put("batches/exam/later.csv", renamed(tables.responses, "U"));
    expect(await pipeline.train("exam", tables, QUICK)).toEqual({});
    await pipeline.train("exam", tables, { ...QUICK, seed: 2 });
    expect(await live()).toMatchObject({ number: 3, size: { students: 160 } });
    await pipeline.store.delete(["batches/exam/new.csv"]);
    await pipeline.train("exam", tables, { ...QUICK, seed: 2 });
    expect((await live()).size.students).toBe(80);
    expect((await live()).notices).toContainEqual({
      code: "batches-dropped",
      message: expect.stringContaining("new.csv"),
    });
  });

  test("learns from finals that a further batch corrects, though the size stays", async () => {
    const gradebook = exampleText("gradebook/gradebook.csv");
    const [header, ...rows] = gradebook.trim().split("\n");
    const later = rows.slice(0, 20).map((row) => `x${row}`);
    const final = /,[^,]*$/;
    await pipeline.train("exam", { gradebook }, { methods: ["ordinal"] });
    await put(
      "batches/exam/a.csv",
      [
        header,
        ...later.with(
          0,
          later[0].replace(
            final,
            rows.map((row) => row.match(final)[0]).find((other) => !later[0].endsWith(other)),
          ),
        ),
      ].join("\n"),
    );
    await pipeline.retrain("exam");
    await put("batches/exam/b.csv", [header, ...later].join("\n"));
    expect((await pipeline.retrain("exam")).run).toMatchObject({ number: 3, state: "released" });
    expect((await live()).size.students).toBe(100);
  });

  test("does not release the live model again when its method learns nothing from a batch", async () => {
    await pipeline.train("exam", tables, { methods: ["labels-only-svm"] });
    await put("batches/exam/new.csv", renamed(tables.responses, "T"));
    expect((await pipeline.retrain("exam")).run).toMatchObject({
      state: "withheld",
      cause: expect.stringMatching(/change nothing/),
    });
  });

  test("learns from new labels, those of a batch's students too", async () => {
    await pipeline.train("exam", tables, SUPERVISED);
    await put("batches/exam/new.csv", renamed(tables.responses, "T"));
    const more = renamed(tables.labels, "T").replace(/^.*\n/, "");
    await putFile(pipeline.store, "exam", textFile("labels.csv", tables.labels + more));
    await pipeline.retrain("exam");
    expect(await live()).toMatchObject({ number: 2, size: { labelled: 80 } });
  });

  test("withholds a model spoiled by random labels, until asked outright", async () => {
    await pipeline.train("exam", tables, SUPERVISED);
    const random = seededRandom("labels");
    // Labels that are all noise can give a reversed model, which is never released.
    const labels = mapMarks(tables.labels, (cell) => (random() < 0.6 ? Math.round(random()) : cell));
    await put("datasets/exam/labels.csv", labels);
    expect((await pipeline.retrain("exam")).run.state).toBe("withheld");
    await pipeline.deliver("requests", UPLOAD);
    expect((await live()).number).toBe(1);
    await pipeline.train("exam", { ...tables, labels }, SUPERVISED);
    expect((await live()).number).toBe(2);
  });

  test("withholds a model spoiled by a large batch of random answers", async () => {
    await pipeline.train("exam", tables, QUICK);
    const random = seededRandom("answers");
    const { responses } = simulatedTables(2, { studentCount: 1500 });
    await put(
      "batches/exam/noise.csv",
      renamed(
        mapMarks(responses, () => Math.round(random())),
        "T",
      ),
    );
    expect((await pipeline.retrain("exam")).run.state).toBe("withheld");
  });
});

describe("releases", () => {
  const trainSeeds = async (...seeds) => {
    for (const seed of seeds) await pipeline.train("exam", tables, { ...QUICK, seed });
  };

  test("rollbacks walk back through the models, and no replay undoes one", async () => {
    await trainSeeds(1, 2, 3);
    expect((await rollBack(pipeline.store, "exam", new Date())).restores).toBe(2);
    expect((await rollBack(pipeline.store, "exam", new Date())).restores).toBe(1);
    await expect(rollBack(pipeline.store, "exam", new Date())).rejects.toThrow(/no earlier model/);
    await pipeline.deliver("tasks", { dataset: "exam", run: 3, task: 0 });
    await pipeline.deliver("requests", { dataset: "exam", reason: "train", afterRun: 2 });
    await pipeline.deliver("requests", UPLOAD);
    await pipeline.retrain("exam");
    expect(await live()).toMatchObject({ number: 5, restores: 1 });
    await trainSeeds(3);
    expect(await live()).toMatchObject({ number: 6, run: 4 });
  });

  test("old runs' work expires, and their released models stay with their snapshots", async () => {
    await trainSeeds(1, 2, 3, 4, 5);
    const old = (await pipeline.store.list("work/exam/")).filter(({ key }) => /^work\/exam\/[12]-/.test(key));
    expect(old.map(({ key }) => key.split("/").at(-1))).toEqual(["snapshot.bin", "snapshot.bin"]);
    const { graphs } = await readModel(pipeline.store, await readRelease(pipeline.store, "exam", 1));
    expect(graphs.model.length).toBeGreaterThan(0);
  });

  test("delete leaves nothing of the dataset, and all of its neighbour", async () => {
    await put("batches/exam/b.csv", tables.responses);
    await trainSeeds(1);
    await pipeline.train("exam2", tables, QUICK);
    const keys = async () => (await Promise.all(AREAS.map((area) => pipeline.store.list(`${area}/`)))).flat();
    const neighbour = (await keys()).filter(({ key }) => key.includes("/exam2/"));
    await deleteDataset(pipeline.store, "exam");
    await pipeline.deliver("tasks", { dataset: "exam", run: 1, task: 0 });
    expect(await keys()).toEqual(neighbour);
  });
});
