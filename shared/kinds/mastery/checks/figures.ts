import { round } from "../../../numerics/statistics.ts";

/** As the checks store a number: more decimals would only make the JSON longer. */
export function figure(value: number): number {
  return round(value, 4) + 0;
}

/** The positions of the `count` largest values, largest first, without sorting the rest. Ties keep their order. */
export function largestPositions(values: ArrayLike<number>, count: number): number[] {
  const best: number[] = [];
  for (let position = 0; position < values.length; position++) {
    let rank = best.length;
    while (rank > 0 && values[position] > values[best[rank - 1]]) rank--;
    if (rank === count) continue;
    best.splice(rank, 0, position);
    if (best.length > count) best.pop();
  }
  return best;
}
