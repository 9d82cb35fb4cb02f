import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { augmentFromLabels, labelsOnly } from "../../../shared/kinds/mastery/methods/sdcm-da/augment.ts";
import { drawClassroom } from "../../../shared/kinds/mastery/simulation/classroom.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { mean, range } from "../../../shared/numerics/statistics.ts";

// Two labels, then the answers to an item of the first skill and to an item of both.
const STUDENTS = [
  [1, 1, 1, 1],
  [1, 1, 1, -1],
  [1, 1, 0, 1],
  [1, 0, -1, -1],
  [-1, -1, -1, -1],
  [-1, -1, 1, -1],
  [0, 0, -1, 1],
];
const exam = {
  skillCount: 2,
  itemSkills: [[0], [0, 1]],
  studentCount: STUDENTS.length,
  labels: Int8Array.from(STUDENTS.flatMap((row) => row.slice(0, 2))),
  answers: Int8Array.from(STUDENTS.flatMap((row) => row.slice(2))),
};

describe("augmentFromLabels", () => {
  const augmented = augmentFromLabels(exam, seededRandom(1));
  const { chances } = augmented.responseModel;

  it("counts only students who answered the item and were judged on all its skills", () => {
    expect(chances[0]).toEqual([1 / 2, 2 / 3]);
    expect(chances[1][3]).toBe(2 / 3);
  });

  it("keeps a ratio of zero off the boundary", () => {
    expect(chances[1][0]).toBe(0.01);
  });

  it("draws the chance of an unseen pattern from the band of its number of skills", () => {
    const drawn = range(200).map((seed) => labelsOnly(exam, seededRandom(seed)).responseModel.chances[1][1]);
    expect(Math.min(...drawn)).toBeGreaterThan(1 / 3);
    expect(Math.max(...drawn)).toBeLessThan(2 / 3);
    expect(mean(drawn)).toBeCloseTo(0.5, 1);
  });

  it("never lets a drawn chance contradict the patterns that were seen", () => {
    const masters = { ...exam, labels: exam.labels.map(() => 1) };
    for (const seed of range(50)) {
      for (const table of labelsOnly(masters, seededRandom(seed)).responseModel.chances) {
        expect(Math.max(...table)).toBe(table.at(-1));
      }
    }
  });

  it("draws 10,000 uniform profiles, whose answers follow the chances", () => {
    const { labels, answers, studentCount } = augmented;
    expect(studentCount).toBe(10_000);
    for (const pattern of range(4)) {
      const rows = range(studentCount).filter(
        (row) => (labels[2 * row] > 0) + 2 * (labels[2 * row + 1] > 0) === pattern,
      );
      const given = rows.map((row) => answers[2 * row + 1]).filter((answer) => answer !== 0);
      // Both bounds are about four standard errors.
      expect(Math.abs(rows.length / studentCount - 0.25)).toBeLessThan(0.018);
      expect(Math.abs(mean(given.map((answer) => Number(answer > 0))) - chances[1][pattern])).toBeLessThan(
        0.04,
      );
    }
  });

  it("hides answers where the class has gaps, and at random", () => {
    const hidden = (item) =>
      mean(range(10_000).map((row) => Number(augmented.answers[2 * row + item] === 0)));
    expect(Math.abs(hidden(1) - 1 / 8)).toBeLessThan(0.015);
    expect(Math.abs(hidden(0) - (1 - (6 / 7) * (7 / 8)))).toBeLessThan(0.02);
  });

  it("can be sent to a worker", () => {
    expect(structuredClone(augmented)).toEqual(augmented);
  });

  it("gives every pattern of any exam a chance strictly inside (0, 1)", () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 15 }),
      fc.integer({ min: 1, max: 9 }),
      fc.nat(),
      (skillCount, labelled, seed) => {
        const random = seededRandom(seed);
        const qMatrix = { itemCount: 2 * skillCount, skillCount, maxSkills: 4 };
        const recipe = {
          qMatrix,
          rule: "mixed",
          slipAndGuess: [0, 0.2],
          correlation: 0.5,
          studentCount: 9,
          labelled,
          missing: 0.3,
        };
        const { responseModel } = augmentFromLabels(drawClassroom(random, recipe).exam, random, 10);
        expect(responseModel.chances.flat().every((chance) => chance > 0 && chance < 1)).toBe(true);
        expect(responseModel.population.form).toBe(skillCount > 12 ? "ability" : "listed");
      },
    );
    fc.assert(property, { numRuns: 30, seed: 1 });
  });
});

describe("labelsOnly", () => {
  it("keeps the labelled students as they are, and no others", () => {
    const { answers, labels } = labelsOnly(exam, seededRandom(1));
    expect(answers).toEqual(exam.answers.slice(0, 12));
    expect(labels).toEqual(exam.labels.slice(0, 12));
  });
});
