import type { SparseRow } from "../../../numerics/linear-svm.ts";
import { clamp, round } from "../../../numerics/statistics.ts";
import type { PoolReach, Vocabulary } from "../card.ts";
import { pairTerm } from "../terms.ts";
import type { Example } from "./scorer.ts";
import { MIN_QUESTIONS } from "./vocabulary.ts";

/** A question's known terms, and how many word pairs it has, known or not. */
interface Row {
  readonly columns: SparseRow["columns"];
  readonly pairCount: number;
}

/** Mead and Zhou agreed with each other on only 70% of questions, so a sound prior may well miss a fifth. */
const [USUAL_MISSES, OWN_CONVENTIONS] = [0.2, 0.5];

/**
 * How familiar the pool's questions are to the rest of it, and how far it departs from the prior. `right` counts
 * the held-out questions that each of the two read as labelled.
 */
export function measureReach(
  { terms }: Vocabulary,
  rows: readonly Row[],
  examples: readonly Example[],
  right: { pool: number; prior: number },
): PoolReach {
  const pairPrefix = pairTerm("", "").trim();
  const isPair = [false, ...terms.map((term) => term.startsWith(pairPrefix))];
  const holding = new Int32Array(isPair.length);
  const tally = (members: readonly Row[], step: number): void => {
    for (const { columns } of members)
      for (let at = 0; at < columns.length; at++) holding[columns[at]] += step;
  };
  const groups = new Map<number, Row[]>(examples.map(({ group }) => [group, []]));
  for (const [index, { group }] of examples.entries()) groups.get(group)?.push(rows[index]);
  tally(rows, 1);
  let [known, total] = [0, 0];
  for (const members of groups.values()) {
    tally(members, -1);
    for (const { columns, pairCount } of members) {
      total += pairCount;
      for (const column of columns) if (isPair[column] && holding[column] >= MIN_QUESTIONS) known++;
    }
    tally(members, 1);
  }
  const misses = 1 - right.prior / Math.max(1, right.pool);
  return {
    knownPairs: round(known / Math.max(1, total), 4),
    minWeight: round(clamp((misses - USUAL_MISSES) / (OWN_CONVENTIONS - USUAL_MISSES), 0, 1), 4),
  };
}
