import fc from "fast-check";
import { expect, test } from "vitest";
import { withPosition } from "../../app/views/mastery/class-summary.ts";
import { groupByNeeds, MAX_GROUPS } from "../../app/views/mastery/groups.ts";

const CALLS = { m: "mastered", n: "not yet", "?": "uncertain", "-": "no evidence" };

/** A letter per skill: mastered, not yet, uncertain or no evidence. */
function classOf(profiles) {
  const studentOf = (id) => ({
    id,
    status: [...id].map((letter) => CALLS[letter]),
    evidence: [...id].map((letter) => Number(letter !== "-")),
  });
  return profiles.map(studentOf).map(withPosition);
}

const ids = (students) => students.map(({ id }) => id);

test("students with the same needs share a group, and doubt is not readiness", () => {
  const { groups, toCheck, ready } = groupByNeeds(classOf(["nn-", "nm-", "n?-", "mm-", "m?-", "m--"]));
  expect(groups.map(({ skills, students }) => [skills, ids(students)])).toEqual([
    [[0], ["nm-", "n?-"]],
    [[0, 1], ["nn-"]],
  ]);
  expect(ids(toCheck)).toEqual(["m?-", "m--"]);
  expect(ids(ready)).toEqual(["mm-"]);
});

test("when no two students are alike, groups form around shared needs", () => {
  const tails = ["nmmmm", "mnmmm", "mmnmm", "mmmnm", "mmmmn"];
  const { groups } = groupByNeeds(
    classOf(["nnmm", "mmnn"].flatMap((head) => tails.map((tail) => head + tail))),
  );
  expect(groups.map(({ skills }) => skills)).toEqual([
    [0, 1],
    [2, 3],
  ]);
});

test("everyone is placed once, in a group whose skills they all need", () => {
  const profile = (length) =>
    fc.string({ unit: fc.constantFrom(...Object.keys(CALLS)), minLength: length, maxLength: length });
  const classes = fc
    .integer({ min: 1, max: 12 })
    .chain((length) => fc.array(profile(length), { size: "medium" }));
  const holds = fc.property(classes, (profiles) => {
    const { groups, others, toCheck, ready } = groupByNeeds(classOf(profiles));
    const placed = [...groups.flatMap(({ students }) => students), ...others, ...toCheck, ...ready];
    expect(placed.map(({ position }) => position).sort((a, b) => a - b)).toEqual([...profiles.keys()]);
    expect(groups.length).toBeLessThanOrEqual(MAX_GROUPS);
    for (const { skills, students } of groups) {
      expect(new Set(students.flatMap(({ id }) => skills.map((skill) => id[skill])))).toEqual(new Set(["n"]));
    }
  });
  fc.assert(holds, { seed: 1 });
});
