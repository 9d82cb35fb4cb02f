import { type Random, uniform } from "../../../../numerics/random.ts";
import { range, sum } from "../../../../numerics/statistics.ts";
import { masteredCount } from "../../model/profiles.ts";
import type { Family } from "./maximisation.ts";
import { IDENTITY, isAble, LINKS } from "./rules.ts";

/** Guess and slip of 0.2, and each of an item's skills worth the same. */
export function plainStart(family: Family): Float64Array {
  return startFrom(family, (width) => ({
    guess: 0.2,
    success: 0.8,
    credit: (pattern) => masteredCount(pattern) / width,
  }));
}

/**
 * Far from the plain start, yet with mastery always helping. Each start has its own level, so that some
 * begin with few masters and some with many, and each item its own guess, slip and shape.
 */
export function wideStart(family: Family, random: Random): Float64Array {
  const level = uniform(random, 0.2, 0.8);
  return startFrom(family, (width) => {
    const worths = range(width).map(() => -Math.log(random()));
    const power = family.rule === "gdina" ? 4 ** uniform(random, -1, 1) : 1;
    return {
      guess: level * uniform(random, 0.05, 0.9),
      success: 1 - (1 - level) * uniform(random, 0.05, 0.9),
      credit: (pattern) => (sum(worths.filter((_, bit) => (pattern >> bit) & 1)) / sum(worths)) ** power,
    };
  });
}

interface ItemStart {
  readonly guess: number;
  readonly success: number;
  /** From 0 with no skill to 1 with all, where the rule leaves that open. */
  credit(pattern: number): number;
}

/** Shares always start equal, so that profiles which no item tells apart stay equally likely. */
function startFrom({ index, rule }: Family, startOf: (width: number) => ItemStart): Float64Array {
  const start = new Float64Array(index.cellCount + index.profileCount).fill(1 / index.profileCount);
  const link = LINKS[rule] ?? IDENTITY;
  index.itemSkills.forEach(({ length }, item) => {
    const { guess, success, credit } = startOf(length);
    const [low, high] = [link.of(guess), link.of(success)];
    for (let pattern = 0; pattern < 2 ** length; pattern++) {
      const earned = rule === "dina" || rule === "dino" ? isAble(rule, pattern, length) : credit(pattern);
      start[index.firstCells[item] + pattern] = link.inverse(low + (high - low) * Number(earned));
    }
  });
  return start;
}
