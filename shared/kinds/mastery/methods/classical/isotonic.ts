import { range } from "../../../../numerics/statistics.ts";

/** Less than this share of a group's students is rounding error, not a reason to split it. */
const NEGLIGIBLE = 1e-12;

/**
 * The most likely chances, one per pattern, that never fall as a skill is added. For right answers out
 * of answers given, that is the weighted isotonic regression of their ratios (Robertson, Wright & Dykstra
 * 1988). It is found exactly: a group is cut at its mean into its best upper set and the rest, until no
 * cut gains. Every pattern needs a positive count of answers.
 */
export function isotonicChances(right: Float64Array, answered: Float64Array): Float64Array {
  const chances = right.map((count, pattern) => count / answered[pattern]);
  if (isMonotone(chances)) return chances;
  const groups = [range(right.length)];
  for (let group = groups.pop(); group; group = groups.pop()) {
    const total = group.reduce((count, pattern) => count + answered[pattern], 0);
    const mean = group.reduce((count, pattern) => count + right[pattern], 0) / total;
    const excess = group.map((pattern) => right[pattern] - mean * answered[pattern]);
    const upper = bestUpperSet(group, excess, NEGLIGIBLE * total);
    if (upper.size === 0 || upper.size === group.length) for (const pattern of group) chances[pattern] = mean;
    else groups.push(...[true, false].map((side) => group.filter((_, i) => upper.has(i) === side)));
  }
  return chances;
}

function isMonotone(chances: Float64Array): boolean {
  for (let bit = 1; bit < chances.length; bit *= 2) {
    for (let pattern = bit; pattern < chances.length; pattern = (pattern + 1) | bit) {
      if (chances[pattern] < chances[pattern - bit]) return false;
    }
  }
  return true;
}

/**
 * The positions in `group` of the set with the greatest total excess that holds every superset of its
 * members. That is a minimum cut: excess flows up to patterns that lack it, and the set is whatever the
 * excess left over can still reach. `excess` is used up.
 */
function bestUpperSet(group: readonly number[], excess: number[], negligible: number): Set<number> {
  const size = group.length;
  const flow = new Float64Array(size * size);
  const room = (from: number, to: number): number =>
    (group[from] & ~group[to]) === 0 ? Number.POSITIVE_INFINITY : flow[to * size + from];
  for (;;) {
    const { cameFrom, end } = searchPath(excess, room, negligible);
    if (end === undefined) return new Set(cameFrom.keys());
    const path = [end];
    for (let from = cameFrom.get(end); from !== undefined; from = cameFrom.get(from)) path.unshift(from);
    const rooms = path.slice(1).map((to, i) => room(path[i], to));
    const amount = Math.min(excess[path[0]], -excess[end], ...rooms);
    excess[path[0]] -= amount;
    excess[end] += amount;
    for (let i = 1; i < path.length; i++) {
      flow[path[i - 1] * size + path[i]] += amount;
      flow[path[i] * size + path[i - 1]] -= amount;
    }
  }
}

/** Breadth first, from every position with excess to the nearest with a lack. */
function searchPath(
  excess: readonly number[],
  room: (from: number, to: number) => number,
  negligible: number,
): { cameFrom: Map<number, number | undefined>; end?: number } {
  const cameFrom = new Map<number, number | undefined>();
  for (let i = 0; i < excess.length; i++) if (excess[i] > negligible) cameFrom.set(i, undefined);
  for (const from of cameFrom.keys()) {
    for (let to = 0; to < excess.length; to++) {
      if (room(from, to) <= negligible || cameFrom.has(to)) continue;
      cameFrom.set(to, from);
      if (excess[to] < -negligible) return { cameFrom, end: to };
    }
  }
  return { cameFrom };
}
