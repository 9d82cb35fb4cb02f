import fc from "fast-check";
import { expect, it } from "vitest";
import { patternOfRow } from "../../../shared/kinds/mastery/model/profiles.ts";
import { drawClassroom } from "../../../shared/kinds/mastery/simulation/classroom.ts";
import {
  drawQMatrix,
  misstateQMatrix,
  pairsQMatrix,
} from "../../../shared/kinds/mastery/simulation/qmatrix.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { mean, range } from "../../../shared/numerics/statistics.ts";

const RECIPE = {
  qMatrix: pairsQMatrix(),
  rule: "mixed",
  slipAndGuess: [0.1, 0.2],
  correlation: 0.5,
  studentCount: 10_000,
} as const;
const share = (students, holds) => mean(students.map((student) => Number(holds(student))));
const EVERYONE = range(RECIPE.studentCount);

it("measures each skill with eight items, as the SDCM-DA paper says of its Q-matrix", () => {
  const { itemSkills } = pairsQMatrix();
  expect(itemSkills).toHaveLength(30);
  for (const skill of range(6)) expect(itemSkills.filter((skills) => skills.includes(skill))).toHaveLength(8);
});

it.each([6, 14])("correlates %i skills as cuts on normal traits would", (skillCount) => {
  const qMatrix = { skillCount, itemCount: skillCount, maxSkills: 1 };
  const { profiles } = drawClassroom(seededRandom(1), { ...RECIPE, qMatrix });
  // Sheppard's formula: two traits correlated r are both positive with the chance 1/4 + asin(r) / 2π.
  const both = share(EVERYONE, (i) => profiles[i * skillCount] > 0 && profiles[i * skillCount + 5] > 0);
  expect(Math.abs(both - 1 / 3)).toBeLessThan(0.015);
});

it("answers, skips and mislabels at the rates asked for", () => {
  const recipe = { ...RECIPE, missing: 0.2, labelled: 5000, rater: { wrongProfile: 0.3 } };
  const { exam, truth, profiles } = drawClassroom(seededRandom(2), recipe);
  const mark = (student) => exam.answers[student * 30 + 12];
  expect(Math.abs(share(EVERYONE, (i) => mark(i) === 0) - 0.2)).toBeLessThan(0.015);
  truth.chances[12].forEach((chance, pattern) => {
    const group = EVERYONE.filter(
      (i) => mark(i) !== 0 && patternOfRow(truth.itemSkills[12], profiles, i * 6) === pattern,
    );
    expect(Math.abs(share(group, (i) => mark(i) > 0) - chance)).toBeLessThan(0.04);
  });
  expect(
    share(range(5000), (i) => range(6).some((k) => exam.labels[i * 6 + k] !== profiles[i * 6 + k])),
  ).toBe(0.3);
  expect(exam.labels.subarray(5000 * 6).every((label) => label === 0)).toBe(true);
});

it("leaves no item without a skill and no skill without an item, however wrong the Q-matrix", () => {
  const property = fc.property(
    fc.nat(),
    fc.integer({ min: 1, max: 8 }),
    fc.nat(10),
    (seed, skillCount, spare) => {
      const random = seededRandom(seed);
      const qMatrix = drawQMatrix(random, { skillCount, itemCount: skillCount + spare, maxSkills: 3 });
      const { itemSkills } = misstateQMatrix(random, qMatrix, 0.5);
      expect(itemSkills.every((skills) => skills.length > 0)).toBe(true);
      expect(new Set(itemSkills.flat()).size).toBe(skillCount);
    },
  );
  fc.assert(property, { seed: 1 });
});
