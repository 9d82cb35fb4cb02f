import fc from "fast-check";
import { expect, test } from "vitest";
import { isSampled } from "../../shared/kinds/bloom/methods/vocabulary.ts";
import { groupNearDuplicates } from "../../shared/kinds/bloom/near-duplicates.ts";
import { splitWords } from "../../shared/kinds/bloom/words.ts";
import { range } from "../../shared/numerics/statistics.ts";

test("ASCII text splits as it does beside other characters", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aIz01'.,_-() \n"), maxLength: 30 });
  fc.assert(
    fc.property(text, (plain) => {
      expect(splitWords(`${plain} *`)).toEqual(splitWords(`${plain} §`));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("two questions are near-duplicates from an overlap of 0.7", () => {
  const words = fc.subarray([..."jklmnoprstuw"], { minLength: 7 });
  fc.assert(
    fc.property(words, words, (a, b) => {
      const overlap = a.filter((word) => b.includes(word)).length / new Set([...a, ...b]).size;
      expect(groupNearDuplicates([a.join(" "), b.join(" ")])).toEqual([0, overlap >= 0.7 ? 0 : 1]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a large pool's sample has every level, though the file runs through them in turn", () => {
  const sample = range(100_000).filter((row) => isSampled(row, 100_000));
  for (const level of range(6))
    expect(sample.filter((row) => row % 6 === level).length / sample.length).toBeCloseTo(1 / 6, 1);
});
