import { RIGHT, UNANSWERED } from "../../../../contracts/responses.ts";
import { whitener } from "../../../../numerics/cholesky.ts";
import { dot, range, sum } from "../../../../numerics/statistics.ts";
import { chiSquareTail, noncentralTail } from "../../../../numerics/tails.ts";
import { parameterCount } from "../../methods/classical/maximisation.ts";
import type { Maximum } from "../../methods/classical/search.ts";
import { meanWorth } from "../../methods/classical/sequential.ts";
import { figure, pFigure } from "../checks.ts";
import { countShared } from "../residuals.ts";
import type { Parameter } from "./design.ts";
import { type Obstacle, worthSlopes } from "./estimates.ts";
import { sharesOf } from "./information.ts";
import type { AbsoluteFit } from "./results.ts";
import { orthonormalise, removeSpan } from "./span.ts";

/** The mean of one item's share of the points, or of the product of two items' shares. */
interface Moment {
  readonly items: readonly number[];
  /** One bit for each student who answered them, and how many those are. */
  readonly answered: Int32Array;
  readonly students: number;
  readonly observed: number;
  /** Per profile. */
  readonly expected: Float64Array;
}

/** Per item and profile, the mean of the share of the points, and of its square. */
interface Powers {
  readonly means: readonly Float64Array[];
  readonly squares: readonly Float64Array[];
}

/** With fewer students, a mean of products is not near enough to normal. */
const MIN_STUDENTS = 100;

/**
 * M₂ = eᵀ (Ξ⁻¹ − Ξ⁻¹ Δ (Δᵀ Ξ⁻¹ Δ)⁻ Δᵀ Ξ⁻¹) e (Maydeu-Olivares & Joe 2006), where e holds the observed less the
 * expected moments, Ξ is their covariance and Δ their slopes in the parameters. It is found as what is left of
 * the whitened e outside the span of the whitened Δ, and its degrees of freedom are the moments less Δ's rank.
 * Our addition: each moment uses all who answered its items, and Ξ allows for the students that two moments share.
 */
export function absoluteFit(
  maximum: Maximum,
  design: readonly Parameter[][],
  budget: number,
): AbsoluteFit | Obstacle | "parameters" {
  const { exam, family, ladders, model } = maximum;
  const [shares, parameters] = [sharesOf(model), parameterCount(family)];
  if (exam.studentCount < MIN_STUDENTS) return "students";
  const most = (ladders.length * (ladders.length + 1)) / 2;
  if (most <= parameters) return "parameters";
  const isComplete = ladders.every(({ first }) =>
    range(exam.studentCount).every(
      (student) => exam.answers[student * exam.itemSkills.length + first] !== UNANSWERED,
    ),
  );
  const perEntry = most / 3 + shares.length + parameters + (isComplete ? 0 : exam.studentCount / 8);
  if ((most ** 2 / 2) * perEntry + most * (2 * parameters ** 2 + exam.studentCount) > budget) return "time";

  const powers = {
    means: byProfile(maximum, (share) => share),
    squares: byProfile(maximum, (share) => share ** 2),
  };
  const moments = momentsOf(maximum, powers);
  if (moments.length <= parameters) return "students";
  const whiten = whitener(covariance(moments, powers, shares, isComplete));
  const basis = orthonormalise(slopes(maximum, design, moments, powers).map(whiten));
  const residuals = whiten(moments.map(({ observed, expected }) => observed - dot(shares, expected)));
  removeSpan(residuals, basis);
  const [m2, df] = [dot(residuals, residuals), moments.length - basis.length];
  if (!Number.isFinite(m2)) return "students";
  const students = sum(moments.map((moment) => moment.students)) / moments.length;
  const rmsea = (noncentrality: number): number =>
    figure(Math.sqrt(Math.max(0, noncentrality) / (students * df)));
  return {
    ...{ m2: figure(m2), df, p: pFigure(chiSquareTail(m2, df)), rmsea2: rmsea(m2 - df) },
    ...{ low: rmsea(noncentralityAt(m2, df, 0.05)), high: rmsea(noncentralityAt(m2, df, 0.95)) },
  };
}

function byProfile({ model, ladders, family }: Maximum, worth: (share: number) => number): Float64Array[] {
  return ladders.map((ladder) => {
    const means = meanWorth(model, ladder, worth);
    return Float64Array.from(family.index.patterns[ladder.first], (pattern) => means[pattern]);
  });
}

function momentsOf({ exam, ladders }: Maximum, { means }: Powers): Moment[] {
  const { answers, studentCount, itemSkills } = exam;
  const columns = ladders.map(({ first, levels }) => {
    const [earned, answered] = [new Float64Array(studentCount), new Int32Array(Math.ceil(studentCount / 32))];
    for (let student = 0, at = first; student < studentCount; student++, at += itemSkills.length) {
      if (answers[at] === UNANSWERED) continue;
      let passed = 0;
      while (passed < levels.length - 1 && answers[at + passed] === RIGHT) passed++;
      earned[student] = levels[passed];
      answered[student >> 5] |= 1 << student;
    }
    return { earned, answered };
  });
  return columns.flatMap((one, j) =>
    columns.slice(0, j + 1).flatMap((other, k) => {
      const students = countShared(one.answered, other.answered);
      if (students < MIN_STUDENTS) return [];
      return {
        items: j === k ? [j] : [j, k],
        answered: one.answered.map((word, at) => word & other.answered[at]),
        students,
        observed: (j === k ? sum(one.earned) : dot(one.earned, other.earned)) / students,
        expected: j === k ? means[j] : means[j].map((mean, profile) => mean * means[k][profile]),
      };
    }),
  );
}

/** Items are independent within a profile, so a product's mean is the product of its items' means or mean squares. */
function covariance(
  moments: readonly Moment[],
  { means, squares }: Powers,
  shares: readonly number[],
  isComplete: boolean,
): Float64Array[] {
  const overall = moments.map(({ expected }) => dot(shares, expected));
  const ratios = squares.map((square, item) =>
    square.map((value, profile) => value / means[item][profile] ** 2),
  );
  return moments.map((a, row) => {
    const plain = a.expected.map((value, profile) => value * shares[profile]);
    const times = (weights: Float64Array, item: number): Float64Array =>
      weights.map((weight, profile) => weight * ratios[item][profile]);
    const sharing = a.items.map((item) => times(plain, item));
    return new Float64Array(row + 1).map((_, column) => {
      const b = moments[column];
      const [first, second] = [b.items.includes(a.items[0]), b.items.includes(a.items[1])];
      const weights =
        first && second ? times(sharing[0], a.items[1]) : first ? sharing[0] : second ? sharing[1] : plain;
      const both = isComplete ? a.students : countShared(a.answered, b.answered);
      return ((dot(weights, b.expected) - overall[row] * overall[column]) * both) / (a.students * b.students);
    });
  });
}

/** The columns of Δ: each item's parameters, then each profile's share against the first's. */
function slopes(
  maximum: Maximum,
  design: readonly Parameter[][],
  moments: readonly Moment[],
  { means }: Powers,
): number[][] {
  const shares = sharesOf(maximum.model);
  const ofItems = maximum.ladders.flatMap((ladder, item) =>
    worthSlopes(maximum, design, ladder, (share) => share).map((byPattern) => {
      const patterns = maximum.family.index.patterns[ladder.first];
      const weights = shares.map(
        (share, profile) => (share * byPattern[patterns[profile]]) / means[item][profile],
      );
      return moments.map(({ items, expected }) => (items.includes(item) ? dot(weights, expected) : 0));
    }),
  );
  const ofShares = range(shares.length - 1).map((at) =>
    moments.map(({ expected }) => expected[at + 1] - expected[0]),
  );
  return [...ofItems, ...ofShares];
}

/** The noncentrality under which a statistic this large has this chance, by bisection. */
function noncentralityAt(statistic: number, df: number, chance: number): number {
  let [low, high] = [0, 2 * statistic + 50];
  if (chiSquareTail(statistic, df) >= chance) return 0;
  while (high - low > 1e-4 * high) {
    const middle = (low + high) / 2;
    if (noncentralTail(statistic, df, middle) < chance) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
