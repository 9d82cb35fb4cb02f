import { range } from "../../../../../numerics/statistics.ts";
import { MAX_SKILLS_PER_ITEM } from "../../../data/usable.ts";
import { masteredCount } from "../../../model/profiles.ts";
import { endChance } from "../../../model/response-model.ts";

/**
 * One draw of an item: P(right | cell) = guess + (top − guess) · credit(cell), where top is one minus the
 * slip, logit guess = easiness − gap / 2 and logit top = easiness + gap / 2. A gap is always positive.
 */
export interface Item {
  readonly skills: readonly number[];
  readonly easiness: number;
  readonly logGap: number;
  /** Per cell: 0 with none of the skills, 1 with all. */
  readonly credits: readonly number[];
}

/**
 * The groups of students that an item can tell apart. They are its patterns; or, where those are too many
 * to learn, the numbers of its skills mastered. A student's cell is the sum of the mastered skills' steps.
 */
export interface Cells {
  readonly steps: readonly number[];
  /** Per cell, the share of the item's skills that are mastered. */
  readonly progress: readonly number[];
}

export const MAX_SKILLS_BY_PATTERN = 5;

const CELLS: readonly Cells[] = range(MAX_SKILLS_PER_ITEM + 1).map((width) =>
  width <= MAX_SKILLS_BY_PATTERN
    ? {
        steps: range(width).map((position) => 1 << position),
        progress: range(2 ** width).map((pattern) => masteredCount(pattern) / width),
      }
    : { steps: range(width).map(() => 1), progress: range(width + 1).map((count) => count / width) },
);

export const MAX_CELLS = 2 ** MAX_SKILLS_BY_PATTERN;

export function cellsOf(skills: readonly number[]): Cells {
  return CELLS[skills.length];
}

export function cellOfPattern(skills: readonly number[], pattern: number): number {
  return skills.length <= MAX_SKILLS_BY_PATTERN ? pattern : masteredCount(pattern);
}

export function cellChances({ easiness, logGap, credits }: Item): number[] {
  const guess = endChance(easiness, logGap, -1);
  const top = endChance(easiness, logGap, 1);
  return credits.map((credit) => guess + (top - guess) * credit);
}
