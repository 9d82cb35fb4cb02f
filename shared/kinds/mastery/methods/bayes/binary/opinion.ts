import { constant, type Value } from "../../../../../network/graph.ts";
import { add, clip, concat, exp, log, matMul, multiply, sigmoid } from "../../../../../network/operators.ts";
import { clamp, dot, mean, range, sum } from "../../../../../numerics/statistics.ts";
import { itemsBySkill } from "../../../data/qmatrix.ts";
import type { WeightedExam } from "../../../model/evidence.ts";
import { listedPosterior } from "../../../model/posterior-graph.ts";
import { likelihoodTable, MAX_LISTED_SKILLS, masteredCount, profileSpace } from "../../../model/profiles.ts";
import { endChance, type ResponseModel } from "../../../model/response-model.ts";
import type { Voice } from "../classifier.ts";
import { answersPerItem } from "../evidence.ts";
import type { Draw } from "./chain.ts";
import { skillLogits } from "./messages.ts";
import { meanModel } from "./summary.ts";

/** Each model averaged over adds to the cost of every diagnosis, and a narrow posterior needs only its mean. */
const AVERAGED_MODELS = 4;
const NARROW_ANSWERS_PER_ITEM = 200;
/** Items × profiles, past which several models, or a table of every chance, would make the file large. */
const MAX_TABLE_CELLS = 2 ** 19;

interface Fitted {
  readonly draws: readonly Draw[];
  /** The posterior mean, over the Q-matrix with the skills that draws often add, and as the teacher's sees it. */
  readonly widened: ResponseModel;
  readonly stated: ResponseModel;
}

/** The yes-or-no model in a graph: Bayes' rule where profiles can be listed, and belief propagation elsewhere. */
export function binaryOpinion(marks: Value, exam: WeightedExam, fitted: Fitted): Voice["opinion"] {
  return (exam.skillCount > MAX_LISTED_SKILLS ? propagatedOpinion : listedOpinion)(marks, exam, fitted);
}

function propagatedOpinion(
  marks: Value,
  exam: WeightedExam,
  { draws, widened, stated }: Fitted,
): Voice["opinion"] {
  const having = clip(sigmoid(skillLogits(marks, stated, widened)), 0, 1);
  const { expected, masteryAt } = standingsOf(exam, draws);
  const between = ([lacking, had]: Sides): Value =>
    add(multiply(having, constant(had.map((value, skill) => value - lacking[skill]))), constant(lacking));
  const scores = { expected: between(expected), chances: independentChances(having, stated) };
  return (levels) => ({ ...scores, mastery: between(masteryAt(levels)) });
}

/** The models' posteriors stand side by side, so that each output is one matrix product. */
function listedOpinion(
  marks: Value,
  exam: WeightedExam,
  { draws, widened, stated }: Fitted,
): Voice["opinion"] {
  const { skillCount, itemSkills } = exam;
  const isHeavy = itemSkills.length * 2 ** skillCount > MAX_TABLE_CELLS;
  const groups = isHeavy || answersPerItem(exam) > NARROW_ANSWERS_PER_ITEM ? [draws] : groupsByLevel(draws);
  const models = groups.length === 1 ? [widened] : groups.map((group) => meanModel(exam, widened, group));
  const space = profileSpace(exam);
  const { size, bits } = space;
  const fits = models.map((model) => listedPosterior(marks, model, space));
  const posteriors = fits.length === 1 ? fits[0].posterior : concat(fits.map(({ posterior }) => posterior));
  const meanOf = (width: number, cell: (model: number, profile: number, column: number) => number): Value => {
    const table = new Float32Array(models.length * size * width).map((_, at) => {
      const row = Math.floor(at / width);
      return cell(Math.floor(row / size), row % size, at % width) / models.length;
    });
    return matMul(posteriors, constant(table, [models.length * size, width]));
  };
  const between = (sides: readonly Sides[]): Value =>
    meanOf(skillCount, (model, profile, skill) => sides[model][bits[profile * skillCount + skill]][skill]);
  const tables = isHeavy ? undefined : models.map((model) => likelihoodTable(model, space));
  const chances = tables
    ? meanOf(itemSkills.length, (model, profile, item) => tables[model][item * size + profile])
    : independentChances(
        meanOf(skillCount, (_, profile, skill) => bits[profile * skillCount + skill]),
        stated,
      );
  const standings = groups.map((group) => standingsOf(exam, group));
  const expected = between(standings.map((standing) => standing.expected));
  return (levels) => {
    const sides = standings.map(({ masteryAt }) => masteryAt(levels));
    const parts = fits.map(({ posterior, logLikelihood }, model) => {
      const [lacking, had] = sides[model];
      const share = Math.min(...had.map((value, skill) => value - lacking[skill]));
      return { weight: 1 / models.length, logLikelihood, profiles: { share, posterior } };
    });
    return { mastery: between(sides), expected, chances, parts };
  };
}

/**
 * Within a group, what varies item by item averages out, as it does in the exact predictive. What moves together
 * must not: a strong class on hard items and a weaker one on easy items are different explanations.
 */
function groupsByLevel(draws: readonly Draw[]): Draw[][] {
  const sorted = draws.toSorted((a, b) => a.family.easiness.centre - b.family.easiness.centre);
  const edge = (group: number): number => Math.round((group * draws.length) / AVERAGED_MODELS);
  return range(AVERAGED_MODELS).map((group) => sorted.slice(edge(group), edge(group + 1)));
}

/** Per skill, a value for students who lack it and then for those who have it. */
type Sides = readonly (readonly number[])[];

/**
 * Having a skill is mastery only if those who have it can be expected to reach the level, and lacking it rules
 * mastery out only if those who lack it cannot. A class that splits into good and better has mastered it throughout.
 */
function standingsOf(
  { itemSkills, skillCount, points = itemSkills.map(() => 1) }: WeightedExam,
  draws: readonly Draw[],
): { expected: Sides; masteryAt(levels: readonly number[]): Sides } {
  const skillItems = itemsBySkill({ itemSkills, skillCount });
  // Per side and skill, each draw's expected score.
  const scores = [-1, 1].map((side) =>
    skillItems.map((items) => {
      const weights = items.map((item) => points[item]);
      return draws.map(
        (draw) =>
          dot(
            weights,
            items.map((item) => endChance(draw.items[item].easiness, draw.items[item].logGap, side)),
          ) / sum(weights),
      );
    }),
  );
  return {
    expected: scores.map((side) => side.map(mean)),
    masteryAt: (levels) =>
      scores.map((side) =>
        side.map((own, skill) => mean(own.map((score) => Number(score >= levels[skill])))),
      ),
  };
}

/**
 * With skills taken as independent, an item's credit is mean + w · (product − mean) of their probabilities.
 * w is 1 where all are needed, 0 where they add up, and −1 where either of two will do.
 */
function independentChances(having: Value, { skillCount, itemSkills, chances }: ResponseModel): Value {
  const byItem = (weightOf: (item: number) => number): Value =>
    constant(
      range(skillCount).flatMap((skill) =>
        itemSkills.map((skills, item) => (skills.includes(skill) ? weightOf(item) : 0)),
      ),
      [skillCount, itemSkills.length],
    );
  const rises = chances.map((table) => table[table.length - 1] - table[0]);
  const conjunction = chances.map((table, item) => {
    const width = itemSkills[item].length;
    const additive = table.map((_, pattern) => (rises[item] * masteredCount(pattern)) / width).slice(0, -1);
    const shortfall = sum(additive.map((rise, pattern) => table[0] + rise - table[pattern]));
    return sum(additive) > 0 ? clamp(shortfall / sum(additive), width === 2 ? -1 : 0, 1) : 0;
  });
  const means = matMul(
    having,
    byItem((item) => (rises[item] * (1 - conjunction[item])) / itemSkills[item].length),
  );
  const products = exp(
    matMul(
      log(clip(having, 1e-7, 1)),
      byItem(() => 1),
    ),
  );
  return add(
    add(means, multiply(products, constant(rises.map((rise, item) => rise * conjunction[item])))),
    constant(chances.map(([guess]) => guess)),
  );
}
