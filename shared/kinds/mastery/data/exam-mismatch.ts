import { forEachResponse, type Response, type Responses } from "../../../contracts/responses.ts";
import { choleskySolver } from "../../../numerics/cholesky.ts";
import { dot, range, sum } from "../../../numerics/statistics.ts";
import type { QMatrix } from "./qmatrix.ts";

/**
 * Whether two groups sat the same exam, judged without a model. A stronger class, or one that was taught a skill in
 * between, moves all items of a skill together and leaves them correlated. Another exam does neither.
 */
export interface Mismatch {
  /**
   * How much of the first group's cohesion the second has. Cohesion is b, common to all items, in
   *   x_j = a_j + b · (share on the other items of j's skills) + c · (share on all other items).
   */
  readonly cohesion: Finding;
  /** The root mean square difference in the items' mean credit that no shift of their skills explains, less noise. */
  readonly drift: Finding;
}

interface Finding {
  readonly size: number;
  /** In standard errors. */
  readonly z: number;
}

const MIN_COHESION = 0.35;
const MAX_DRIFT = 0.16;
const MIN_Z = 3;
/** Where students hardly differ, as after a lesson that all have learned, items hardly correlate on any exam. */
const MIN_RELIABILITY = 0.4;

export function isAnotherExam({ cohesion, drift }: Mismatch): boolean {
  return (cohesion.size < MIN_COHESION && cohesion.z > MIN_Z) || (drift.size > MAX_DRIFT && drift.z > MIN_Z);
}

/** For ranking batches: the evidence of both findings together. */
export const unlikeness = ({ cohesion, drift }: Mismatch): number => cohesion.z + drift.z;

type ItemSkills = QMatrix["itemSkills"];

/** Per item, the sums of products of (1, the two shares, x). */
export type Moments = readonly (readonly Float64Array[])[];
const [ONE, SKILL, OVERALL, ANSWER] = range(4);

/** More students add time and no certainty. */
const MAX_STUDENTS = 5000;
/** Keeps the equations solvable where skills or scores cannot be told apart. */
const RIDGE = 1e-6;

export function momentsOf(responses: Responses, itemSkills: ItemSkills): Moments {
  const moments = itemSkills.map(() => range(4).map(() => new Float64Array(4)));
  const all = skillCountOf(itemSkills);
  const step = Math.max(1, responses.studentCount / MAX_STUDENTS);
  for (let place = 0; place < responses.studentCount; place += step) {
    const [earned, given] = [new Float64Array(all + 1), new Float64Array(all + 1)];
    const own: [item: number, credit: number][] = [];
    const note = (_: number, item: number, { credit }: Response): void => {
      if (credit < 0 || itemSkills[item].length === 0) return;
      own.push([item, credit]);
      for (const skill of [...itemSkills[item], all])
        [earned[skill], given[skill]] = [earned[skill] + credit, given[skill] + 1];
    };
    forEachResponse(responses, note, Math.floor(place), Math.floor(place) + 1);
    for (const [item, credit] of own) {
      // Half an answer either way pulls a share that rests on few answers to the middle.
      const share = (skills: readonly number[]): number =>
        skills.reduce((total, skill) => total + earned[skill] - credit, 0.5) /
        skills.reduce((total, skill) => total + given[skill] - 1, 1);
      const row = [1, share(itemSkills[item]), share([all]), credit];
      for (let a = 0; a < 4; a++) for (let b = 0; b < 4; b++) moments[item][a][b] += row[a] * row[b];
    }
  }
  return moments;
}

const skillCountOf = (itemSkills: ItemSkills): number =>
  itemSkills.reduce((count, skills) => Math.max(count, ...skills.map((skill) => skill + 1)), 0);

export function mismatchOf(first: Moments, second: Moments, itemSkills: ItemSkills): Mismatch {
  // Both groups are judged on the items that both were given.
  const shared = range(itemSkills.length).filter(
    (item) => Math.min(first[item][ONE][ONE], second[item][ONE][ONE]) >= 2,
  );
  const [own, other] = [first, second].map((moments) => shared.map((item) => moments[item]));
  const [a, b] = [cohesionOf(own), cohesionOf(other)];
  return {
    cohesion: {
      size: a.slope > 0 && b.reliability > MIN_RELIABILITY ? b.slope / a.slope : 1,
      z: (a.slope - b.slope) / Math.sqrt(a.variance + b.variance) || 0,
    },
    drift: driftOf(
      own,
      other,
      shared.map((item) => itemSkills[item]),
    ),
  };
}

function cohesionOf(moments: Moments): { slope: number; variance: number; reliability: number } {
  const centredProducts = (a: number, b: number): number =>
    sum(moments.map((sums) => sums[a][b] - (sums[ONE][a] * sums[ONE][b]) / sums[ONE][ONE]));
  const partialProducts = (a: number, b: number): number =>
    centredProducts(a, b) -
    (centredProducts(a, OVERALL) * centredProducts(b, OVERALL)) / (centredProducts(OVERALL, OVERALL) + RIDGE);
  const spread = partialProducts(SKILL, SKILL) + RIDGE;
  const slope = partialProducts(SKILL, ANSWER) / spread;
  const noise = partialProducts(ANSWER, ANSWER) / sum(moments.map((sums) => sums[ONE][ONE] - 1));
  // Each pair of items is counted from both sides, which doubles the variance.
  return {
    slope,
    variance: (2 * noise) / spread,
    reliability: centredProducts(OVERALL, ANSWER) / (centredProducts(OVERALL, OVERALL) + RIDGE),
  };
}

function driftOf(own: Moments, other: Moments, itemSkills: ItemSkills): Finding {
  const meanOf = (sums: Moments[number]): number => sums[ONE][ANSWER] / sums[ONE][ONE];
  const changes = own.map((sums, item) => meanOf(other[item]) - meanOf(sums));
  const columns = [
    itemSkills.map(() => 1),
    itemSkills.map(({ length }) => 1 / length),
    ...range(skillCountOf(itemSkills)).map((skill) =>
      itemSkills.map((skills) => Number(skills.includes(skill)) / skills.length),
    ),
  ];
  const df = changes.length - columns.length + 1;
  if (df < 3) return { size: 0, z: 0 };
  const withChanges = columns.map((column) => dot(column, changes));
  const normal = columns.map((left, row) =>
    columns.map((right, column) => dot(left, right) + (row === column ? RIDGE : 0)),
  );
  const spread = (dot(changes, changes) - dot(choleskySolver(normal)(withChanges), withChanges)) / df;
  // A credit's variance is at most 1/4.
  const noise =
    sum(own.map((sums, item) => 0.25 / sums[ONE][ONE] + 0.25 / other[item][ONE][ONE])) / own.length;
  return { size: Math.sqrt(Math.max(0, spread - noise)), z: (spread / noise - 1) * Math.sqrt(df / 2) };
}
