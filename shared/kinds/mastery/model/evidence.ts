import { type Responses, SKIPPED } from "../../../contracts/responses.ts";
import type { Exam } from "../data/exam.ts";

/**
 * How responses count. A share y of item j's points is n_j·y right answers and n_j·(1 − y) wrong ones, so its
 * likelihood is p^(n·y) · (1 − p)^(n·(1 − y)). A skip is `skipWeight` of a response that earned nothing.
 */
export interface Weighting {
  /** Per item, n_j: 1 for right or wrong, and up to its points. */
  readonly trials: readonly number[];
  readonly skipWeight: number;
}

export type WeightedExam = Exam & Weighting;

/** Per distinct response, its right and its wrong answers in one trial. */
export function countsByCode({ responses, skipWeight }: { responses: Responses; skipWeight: number }): {
  right: Float64Array;
  wrong: Float64Array;
} {
  return {
    right: Float64Array.from(responses.distinct, ({ credit }) => Math.max(0, credit)),
    wrong: Float64Array.from(responses.distinct, ({ credit }) =>
      credit === SKIPPED ? skipWeight : 1 - credit,
    ),
  };
}

/** The responses that count, one entry each in the order of the students. */
export interface ResponseList {
  readonly students: Int32Array;
  readonly items: Int32Array;
  readonly right: Float32Array;
  readonly wrong: Float32Array;
}

export function listResponses(exam: WeightedExam): ResponseList {
  const { starts, codes, itemStarts, items: given, studentCount } = exam.responses;
  const counts = countsByCode(exam);
  let length = 0;
  for (const code of codes) if (counts.right[code] + counts.wrong[code] > 0) length++;
  const [students, items] = [new Int32Array(length), new Int32Array(length)];
  const [right, wrong] = [new Float32Array(length), new Float32Array(length)];
  for (let student = 0, entry = 0; student < studentCount; student++) {
    for (let at = starts[student], place = itemStarts[student]; at < starts[student + 1]; at++, place++) {
      if (counts.right[codes[at]] + counts.wrong[codes[at]] === 0) continue;
      students[entry] = student;
      items[entry] = given[place];
      right[entry] = exam.trials[given[place]] * counts.right[codes[at]];
      wrong[entry++] = exam.trials[given[place]] * counts.wrong[codes[at]];
    }
  }
  return { students, items, right, wrong };
}

/** For each key from 0 to `count`, the positions that have it. */
export function groupBy(keys: ArrayLike<number>, count: number): Int32Array[] {
  const sizes = new Int32Array(count);
  for (let at = 0; at < keys.length; at++) sizes[keys[at]]++;
  const groups = Array.from(sizes, (size) => new Int32Array(size));
  for (let at = keys.length - 1; at >= 0; at--) groups[keys[at]][--sizes[keys[at]]] = at;
  return groups;
}
