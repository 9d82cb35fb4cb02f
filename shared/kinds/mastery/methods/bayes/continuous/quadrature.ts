import { constant, indices, type Value } from "../../../../../network/graph.ts";
import {
  add,
  clip,
  concat,
  gather,
  matMul,
  multiply,
  reshape,
  split,
  unsqueeze,
} from "../../../../../network/operators.ts";
import { clamp, mean, range, sum } from "../../../../../numerics/statistics.ts";
import type { Exam } from "../../../data/exam.ts";
import { itemsBySkill, type QMatrix } from "../../../data/qmatrix.ts";
import { normalise } from "../../../model/posterior-graph.ts";
import type { Opinion } from "../classifier.ts";
import { chanceAt, type DegreeDraw } from "./model.ts";

/** Values of a normal variable in a class, with their probabilities. */
interface Nodes {
  readonly values: readonly number[];
  readonly weights: readonly number[];
}

/** The share of students, per far node, who are unlike anyone in the class, such as one who has since been taught. */
const newcomerShare = (studentCount: number): number => clamp(0.35 / studentCount, 0.001, 0.0125);
/** The far nodes lie this many logits from the class, where the near ones do not reach. */
const FAR_ABILITY = [2, 4, 6.5, 10];
const FAR_SKILL = [3, 6];

/** The near nodes of the common ability end this many standard deviations out. */
const REACH = 3.4;

function normalNodes(spread: number, count: number, far: readonly number[], newcomers: number): Nodes {
  const reach = count > 10 ? REACH : 2.7;
  const near = count === 1 ? [0] : range(count).map((node) => reach * ((2 * node) / (count - 1) - 1));
  const beyond = far.filter((value) => value > 1.15 * reach * spread).flatMap((value) => [-value, value]);
  const densities = near.map((value) => Math.exp(-(value ** 2) / 2));
  const weights = densities.map((density) => ((1 - newcomers * beyond.length) * density) / sum(densities));
  return {
    values: [...near.map((value) => spread * value), ...beyond],
    weights: [...weights, ...beyond.map(() => newcomers)],
  };
}

/** The posterior's draws on one grid of z = √ρ·c + √(1 − ρ)·e. */
interface Grid {
  readonly draws: readonly DegreeDraw[];
  /** Per draw, a degree as that draw should read it. Past the class, a step is the same number of logits in all. */
  readonly readings: readonly ((degree: number) => number)[];
  readonly ability: Nodes;
  readonly own: Nodes;
  /** The variance of a skill's own part, 1 − ρ. */
  readonly ownVariance: number;
  /** The width of z that one node stands for. */
  readonly spacing: number;
}

function gridOf(draws: readonly DegreeDraw[], newcomers: number): Grid {
  const correlation = mean(draws.map((draw) => draw.correlation));
  const slope = mean(draws.map(({ slopes }) => mean(slopes)));
  const inDegrees = (logits: readonly number[]): number[] => logits.map((value) => value / slope);
  const ability = normalNodes(Math.sqrt(correlation), 15, inDegrees(FAR_ABILITY), newcomers);
  const own =
    correlation === 1
      ? normalNodes(0, 1, [], 0)
      : normalNodes(Math.sqrt(1 - correlation), correlation > 0.7 ? 7 : 9, inDegrees(FAR_SKILL), newcomers);
  const gaps = [ability, own].map(({ values }) => values[1] - values[0] || 0);
  const readings = draws.map(({ slopes }) => {
    const stretch = slope / mean(slopes);
    return (degree: number): number => clamp(degree, -REACH, REACH) * (1 - stretch) + degree * stretch;
  });
  return { draws, readings, ability, own, ownVariance: 1 - correlation, spacing: Math.max(...gaps) };
}

/**
 * An item's expected share where its skills' mean degree is normal about `degree`, by
 * E sigmoid(x) ≈ sigmoid(mean / √(1 + π · variance / 8)).
 */
function meanChance({ draws, readings }: Grid, item: number, degree: number, variance: number): number {
  let total = 0;
  for (let at = 0; at < draws.length; at++) {
    const draw = draws[at];
    const slope = draw.slopes[item];
    total += chanceAt(
      draw,
      (slope * readings[at](degree) + draw.intercepts[item]) /
        Math.sqrt(1 + (Math.PI / 8) * slope ** 2 * variance),
    );
  }
  return total / draws.length;
}

/** For one draw, the expected share on a skill's items, each read as if all its skills stood where this one does. */
function skillScore(
  { itemSkills }: QMatrix,
  draw: DegreeDraw,
  skill: number,
  items: readonly number[],
  points: readonly number[],
): (degree: number) => number {
  const shifted = items.map(
    (item) =>
      draw.intercepts[item] + draw.levels[skill] - mean(itemSkills[item].map((each) => draw.levels[each])),
  );
  const full = sum(items.map((item) => points[item]));
  return (degree) =>
    items.reduce(
      (total, item, at) => total + points[item] * chanceAt(draw, draw.slopes[item] * degree + shifted[at]),
      0,
    ) / full;
}

/** The degree at which a rising score reaches `level`, by bisection. Far out if it never does. */
function crossing(score: (degree: number) => number, level: number): number {
  let [low, high] = [-200, 200];
  while (high - low > 1e-3) {
    if (score((low + high) / 2) < level) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return low;
}

/**
 * Bayes' rule for skills of degree, by quadrature. Given the common ability c the skills are independent, but
 * for items that several share. Such an item weighs c by P(x | c), and each of its skills by
 * P(x | c, e_k) / P(x | c), which is exact to the first order in what the skills do not have in common.
 * A skill's own items reach it only through a likelihood that rises with z, so a right one never lowers it.
 */
export function degreeOpinion(
  marks: Value,
  exam: Exam,
  draws: readonly DegreeDraw[],
): (levels: readonly number[]) => Opinion {
  const { itemSkills, points = itemSkills.map(() => 1) } = exam;
  const grid = gridOf(draws, newcomerShare(exam.studentCount));
  const { ability, own, ownVariance } = grid;
  const nodes = ability.values.flatMap((c, row) => own.values.map((e) => ({ c, e, row })));
  const byAbility = itemSkills.map((skills, item) =>
    ability.values.map((c) =>
      skills.length === 1 ? 0.5 : meanChance(grid, item, c, ownVariance / skills.length),
    ),
  );
  const logTable = (rows: readonly (readonly number[])[]): number[][] => [
    ...rows.map((row) => row.map(Math.log)),
    ...rows.map((row) => row.map((chance) => Math.log(1 - chance))),
  ];
  const matrix = (rows: readonly (readonly number[])[]): Value =>
    constant(rows.flat(), [rows.length, rows[0].length]);

  const skills = itemsBySkill(exam).map((items, skill) => {
    const chances = items.map((item) => {
      const width = itemSkills[item].length;
      return nodes.map(({ c, e }) =>
        meanChance(grid, item, c + e / width, (ownVariance * (width - 1)) / width ** 2),
      );
    });
    const common = logTable(items.map((item) => byAbility[item]));
    const ratios = logTable(chances).map((row, mark) =>
      row.map((log, node) => log - common[mark][nodes[node].row]),
    );
    const given = gather(marks, indices([...items, ...items.map((item) => itemSkills.length + item)]), 1);
    const logJoint = reshape(matMul(given, matrix(ratios)), [
      "students",
      ability.values.length,
      own.values.length,
    ]);
    const scores = draws.map((draw, at) => {
      const score = skillScore(exam, draw, skill, items, points);
      return (degree: number): number => score(grid.readings[at](degree));
    });
    return { items, chances, scores, ...normalise(add(logJoint, constant(own.weights.map(Math.log)))) };
  });
  const fromShared = add(matMul(marks, matrix(logTable(byAbility))), constant(ability.weights.map(Math.log)));
  const { posterior, logLikelihood } = normalise(
    skills.reduce((total, skill) => add(total, skill.logLikelihood), fromShared),
  );

  const beliefs = skills.map((skill) =>
    reshape(multiply(skill.posterior, unsqueeze(posterior, 2)), ["students", nodes.length]),
  );
  const expected = skills.map(({ scores }) =>
    nodes.map(({ c, e }) => mean(scores.map((score) => score(c + e)))),
  );
  return (levels) => {
    const means = skills.map(({ scores, chances, items }, skill) => {
      const cuts = scores.map((score) => crossing(score, levels[skill]));
      const table = nodes.map(({ c, e, row }, node) => [
        mean(cuts.map((cut) => clamp(0.5 + (c + e - cut) / grid.spacing, 0, 1))),
        expected[skill][node],
        ...items.map(
          (item, at) => chances[at][node] - byAbility[item][row] * (1 - 1 / itemSkills[item].length),
        ),
      ]);
      return split(matMul(beliefs[skill], matrix(table)), [1, 1, items.length]);
    });
    const [mastery, scores, parts] = [0, 1, 2].map((part) => concat(means.map((each) => each[part])));
    return {
      mastery,
      expected: scores,
      chances: sumByItem(
        parts,
        skills.flatMap(({ items }) => items),
        itemSkills.length,
      ),
      parts: [{ weight: 1, logLikelihood }],
    };
  };
}

/** Adds up the columns that belong to each item. `owners` names each column's item. */
function sumByItem(parts: Value, owners: readonly number[], itemCount: number): Value {
  const columns = range(itemCount).map((): number[] => []);
  for (const [column, item] of owners.entries()) columns[item].push(column);
  const terms = range(Math.max(...columns.map(({ length }) => length))).map((slot) => {
    const term = gather(parts, indices(columns.map((own) => own[slot] ?? 0)), 1);
    return slot === 0 ? term : multiply(term, constant(columns.map((own) => Number(slot < own.length))));
  });
  return clip(
    terms.reduce((total, term) => add(total, term)),
    0.001,
    0.999,
  );
}
