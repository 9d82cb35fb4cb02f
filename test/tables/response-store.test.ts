import fc from "fast-check";
import { expect, it } from "vitest";
import { joinRows, ResponseWriter, selectResponses } from "../../shared/contracts/response-writer.ts";
import { forEachResponse, SKIPPED } from "../../shared/contracts/responses.ts";
import { range } from "../../shared/numerics/statistics.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import { csv, exportFile } from "./support.ts";

const ITEMS = 6;
const response = fc.record({
  credit: fc.oneof(
    fc.constantFrom(0, 1, SKIPPED),
    fc.nat(400).map((share) => share / 400),
  ),
  option: fc.option(fc.constantFrom("a", "b"), { nil: undefined }),
});
const row = fc.uniqueArray(fc.tuple(fc.nat(ITEMS - 1), response), { selector: ([item]) => item });

function written(rows) {
  const writer = new ResponseWriter(ITEMS, rows.length);
  for (const given of rows) {
    for (const [item, { credit, option }] of given) writer.add(item, credit, option);
    writer.endStudent();
  }
  return writer.finish();
}

/** Per student, the credit of each item. */
function creditsOf(responses) {
  const credits = range(responses.studentCount).map(() => ({}));
  forEachResponse(responses, (student, item, { credit }) =>
    Object.assign(credits[student], { [item]: credit }),
  );
  return credits;
}

const byItem = (given) => Object.fromEntries(given.map(([item, { credit }]) => [item, credit]));

it("gives back what was written, for any students and items in any order", () => {
  const rows = fc.array(row, { minLength: 1, maxLength: 400, size: "max" });
  fc.assert(
    fc.property(rows, fc.shuffledSubarray(range(ITEMS)), (all, items) => {
      const students = range(all.length).reverse();
      const expected = students.map((student) =>
        byItem(
          all[student]
            .filter(([item]) => items.includes(item))
            .map(([item, given]) => [items.indexOf(item), given]),
        ),
      );
      expect(creditsOf(selectResponses(written(all), students, items))).toEqual(expected);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it("joins rows with the later response winning, and takes nothing but skips for absence", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.integer({ min: -1, max: 2 }), row)), (rows) => {
      const expected = range(3)
        .map((student) => byItem(rows.filter(([owner]) => owner === student).flatMap(([, given]) => given)))
        .map((credits) => (Object.values(credits).every((credit) => credit === SKIPPED) ? {} : credits));
      const joined = joinRows(
        written(rows.map(([, given]) => given)),
        rows.map(([owner]) => owner),
        3,
      );
      expect(creditsOf(joined)).toEqual(expected);
    }),
    { seed: 1 },
  );
});

it("holds a log by the answers given", async () => {
  const lines = range(2000).map((student) => `s${student},Q${student % 1000},1`);
  const { responses } = await readResponses(csv("id,item,score", ...lines));
  expect(responses).toMatchObject({ studentCount: 2000, itemCount: 1000 });
  expect(responses.codes.length).toBe(2000);
});

it("keeps names, groups and chosen options", async () => {
  const read = await readResponses(csv("id,First name,Surname,Class,Q1", "7,Åsa,Ek,7A,b", "8,,,,c"), {
    items: [{ name: "Q1", key: "B" }],
  });
  expect({ ...read, ids: [...read.ids] }).toMatchObject({
    ids: ["7", "8"],
    names: ["Åsa Ek", ""],
    groups: ["7A", ""],
  });
  expect([...read.responses.codes].map((code) => read.responses.distinct[code])).toEqual([
    { credit: 1, option: "b" },
    { credit: 0, option: "c" },
  ]);
  expect((await readResponses(exportFile("canvas"))).names?.every(Boolean)).toBe(true);
});
