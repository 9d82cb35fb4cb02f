import fc from "fast-check";
import { expect, test } from "vitest";
import { EMPTY_GRIDS, joinItems, proposalOf } from "../../app/drafts/draft.ts";
import { applyEdit } from "../../app/drafts/edits.ts";
import { propose } from "../../app/server/drafts/proposal.ts";
import { draftOf } from "../../app/server/drafts/read-grids.ts";
import { DRAFT_ROUTES } from "../../app/server/drafts/routes.ts";
import { createApi } from "../../functions/api/handler.ts";
import { replaceFiles } from "../../shared/pipeline/datasets.ts";
import { filesOf, memoryPipeline } from "../support/pipeline.ts";

const TABLES = {
  responses: "id,Q1,Q2,Q3\nS1,1,0,1\nS2,0,0,1\n007,1,1,1\n",
  qmatrix: "item,Adding,notes\nQ1,1,from the book\nQ2,0,\nQ3,1,hard\n",
  labels: "id,Adding,comment\nS1,1,seen\nGone,0,left in May\n",
};

/** Saves the edits, and opens what was saved. */
async function reopened(tables, edits) {
  const files = filesOf(tables);
  const stored = await draftOf(files);
  const draft = edits.reduce(applyEdit, stored);
  const saved = [...(await propose(files, proposalOf(stored, draft), new Map())).files.values()];
  const texts = Object.fromEntries(saved.map(({ name, bytes }) => [name, new TextDecoder().decode(bytes)]));
  return { draft, after: await draftOf(saved), texts };
}

const workIn = ({ qmatrix, labels, files }) => ({
  faults: Object.values(files).flatMap(({ fault }) => fault ?? []),
  skills: qmatrix.skills,
  items: qmatrix.items.map(({ name, skills, key, points = "1", remarks }) => [
    name,
    skills.toSorted(),
    key,
    points,
    remarks,
  ]),
  labels: labels.students
    .flatMap(({ id, judgements }) => judgements.map(({ skill, mastered }) => `${id} ${skill} ${mastered}`))
    .sort(),
});

test("whatever is ticked, typed or renamed reads back the same from the files that it is saved as", async () => {
  const skill = fc.constantFrom(
    "Adding",
    "Mean",
    "Größe, Maß",
    '=1+"1"',
    "2.1",
    "__proto__",
    "Level",
    "Name",
  );
  const item = fc.constantFrom({ name: "Q2" }, { name: "Q3" });
  const typed = (field, ...values) =>
    fc.record({
      type: fc.constant("describeItem"),
      item,
      field: fc.constant(field),
      value: fc.constantFrom(...values),
    });
  const edit = fc.oneof(
    fc.record({ type: fc.constant("tick"), item, skill, needed: fc.boolean() }),
    fc.record({
      type: fc.constant("label"),
      id: fc.constantFrom("S1", "S2", "007"),
      skill,
      mastered: fc.boolean(),
    }),
    fc.record({ type: fc.constant("renameSkill"), skill, to: skill }),
    fc.record({ type: fc.constant("addSkill"), skill }),
    typed("key", "", "B", "1", "-3/4", "a, b", "007"),
    typed("points", "", "1", "2.5"),
  );
  const holds = fc.asyncProperty(fc.array(edit, { maxLength: 15 }), async (edits) => {
    const { draft, after } = await reopened(TABLES, edits);
    expect(workIn(after)).toEqual(workIn(draft));
  });
  await fc.assert(holds, { seed: 1, numRuns: 80 });
});

test("a table that was not edited is stored as it was, and a list of skills keeps any column beside it", async () => {
  const qmatrix = "item,skills,week\nQ1,Adding,1\nQ2,Adding,2\nQ3,Adding,0\n";
  const tick = { type: "tick", item: { name: "Q2" }, skill: "Halves, thirds", needed: true };
  const { texts, after } = await reopened({ ...TABLES, qmatrix }, [tick]);
  expect(texts["labels.csv"]).toBe(TABLES.labels);
  expect(after.qmatrix.skills).toEqual(["Adding", "Halves, thirds"]);
  expect(after.qmatrix.items.map(({ remarks }) => remarks[0])).toEqual(["1", "2", "0"]);
});

test("a new question in a known one's place gets a row of its own", () => {
  const known = [{ name: "Q1", text: "Halve 8.", skills: ["Halving"] }];
  const shown = ["Add 2 and 3.", "Halve 8."].map((text, at) => ({ name: `Q${at + 1}`, title: "", text }));
  expect(joinItems(known, shown).map(({ item }) => [item.name, item.skills])).toEqual([
    ["Q1 (new)", []],
    ["Q1", ["Halving"]],
  ]);
});

test("a save that is stale or faulty changes nothing in the store", async () => {
  const { services, store } = memoryPipeline();
  await replaceFiles(store, "quiz", filesOf(TABLES));
  const app = createApi(services, { maxUploadBytes: 2 ** 20 }, { routes: DRAFT_ROUTES });
  const versionNow = async () => (await (await app.request("/v1/draft?dataset=quiz")).json()).version;
  const version = await versionNow();
  async function save(from, responses) {
    const body = new FormData();
    body.set("file", new Blob([JSON.stringify({ kept: ["qmatrix", "labels"], grids: EMPTY_GRIDS })]));
    body.set("responses", new File([responses], "export.csv"));
    return (
      await (await app.request(`/v1/draft?dataset=quiz&version=${from}`, { method: "PUT", body })).json()
    ).error.code;
  }
  expect(await save("older", `${TABLES.responses}S4,1,1,1\n`)).toBe("conflict");
  expect(await save(version, `${TABLES.responses}S1,1,1,1\n`)).toBe("duplicate-id");
  expect(await versionNow()).toBe(version);
});
