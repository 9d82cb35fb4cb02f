import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { additiveChances } from "../../../shared/kinds/mastery/methods/classical/additive.ts";
import { isotonicChances } from "../../../shared/kinds/mastery/methods/classical/isotonic.ts";
import { hasReversedSkill, orient } from "../../../shared/kinds/mastery/methods/classical/orientation.ts";
import { indexParameters } from "../../../shared/kinds/mastery/methods/classical/parameters.ts";
import { IDENTITY } from "../../../shared/kinds/mastery/methods/classical/rules.ts";
import { range, sum } from "../../../shared/numerics/statistics.ts";

const cell = fc.record({ right: fc.integer({ min: 0, max: 30 }), wrong: fc.integer({ min: 1, max: 30 }) });
const counts = (size) =>
  fc.array(cell, { minLength: size, maxLength: size }).map((cells) => ({
    right: Float64Array.from(cells, ({ right }) => right),
    answered: Float64Array.from(cells, ({ right, wrong }) => right + wrong),
  }));

describe("the monotone M step", () => {
  const patterns = range(8);
  const members = (set) => patterns.filter((pattern) => (set >> pattern) & 1);
  const uppers = range(256).filter((set) =>
    members(set).every((a) => patterns.every((b) => a & ~b || (set >> b) & 1)),
  );

  it("agrees with the max-min formula of isotonic regression", () => {
    const agrees = fc.property(counts(8), ({ right, answered }) => {
      const pooled = (set) =>
        sum(members(set).map((p) => right[p])) / sum(members(set).map((p) => answered[p]));
      isotonicChances(right, answered).forEach((chance, pattern) => {
        const lowers = uppers.filter((set) => !((set >> pattern) & 1)).map((set) => 255 - set);
        const holding = uppers.filter((set) => (set >> pattern) & 1);
        const expected = Math.max(
          ...holding.map((upper) => Math.min(...lowers.map((lower) => pooled(upper & lower)))),
        );
        expect(chance).toBeCloseTo(expected, 9);
      });
    });
    fc.assert(agrees, { seed: 1, numRuns: 100 });
  });
});

describe("the additive M step", () => {
  const steps = range(19).map((step) => (step + 1) / 20);
  const grid = steps
    .flatMap((none) =>
      steps.flatMap((first) => steps.map((second) => [none, first, second, first + second - none])),
    )
    .filter(([, , , both]) => both > 0.01 && both < 0.99);

  it("stays additive, and is at least as likely as any additive table on a grid", () => {
    const wins = fc.property(counts(4), fc.boolean(), ({ right, answered }, monotone) => {
      const likelihood = (chances) =>
        sum(
          range(4).map(
            (i) => right[i] * Math.log(chances[i]) + (answered[i] - right[i]) * Math.log(1 - chances[i]),
          ),
        );
      const allowed = ([none, first, second]) => !monotone || (first >= none && second >= none);
      const found = additiveChances(
        { right, answered, link: IDENTITY, minChance: 1e-4, monotone },
        Float64Array.of(0.2, 0.5, 0.5, 0.8),
      );
      expect(allowed(found)).toBe(true);
      expect(found[3]).toBeCloseTo(found[1] + found[2] - found[0], 12);
      // The barriers cost 1e-4 for each bound that binds.
      expect(likelihood(found)).toBeGreaterThan(Math.max(...grid.filter(allowed).map(likelihood)) - 1e-3);
    });
    fc.assert(wins, { seed: 1, numRuns: 40 });
  });
});

describe("naming the mastered state", () => {
  const index = indexParameters({ skillCount: 2, itemSkills: [[0], [0, 1]] });
  const point = (...parameters) => ({
    parameters: Float64Array.from(parameters),
    right: new Float64Array(6),
    totals: new Float64Array(10).fill(10),
  });
  const oriented = (rule, fit) => [...orient({ index, rule }, fit).parameters];

  it("swaps a reversed skill in every item and in the shares", () => {
    const reversed = point(0.8, 0.2, 0.5, 0.1, 0.9, 0.5, 0.1, 0.2, 0.3, 0.4);
    expect(oriented("acdm", reversed)).toEqual([0.2, 0.8, 0.1, 0.5, 0.5, 0.9, 0.2, 0.1, 0.4, 0.3]);
  });

  it("under G-DINA, swaps a skill for just the students who lack its companion", () => {
    const halfReversed = point(0.2, 0.8, 0.4, 0.5, 0.1, 0.9, 0.1, 0.2, 0.3, 0.4);
    expect(oriented("gdina", halfReversed)).toEqual([0.2, 0.8, 0.1, 0.5, 0.4, 0.9, 0.3, 0.2, 0.1, 0.4]);
  });

  it("reports a reversed DINA skill, which no swap can mend", () => {
    const reversed = point(0.2, 0.8, 0.7, 0.7, 0.7, 0.3, 0.1, 0.2, 0.3, 0.4);
    expect(oriented("dina", reversed)).toEqual([...reversed.parameters]);
    expect(hasReversedSkill(index, reversed)).toBe(true);
  });
});
