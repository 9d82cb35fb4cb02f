import { constant, type Value } from "../../../../../network/graph.ts";
import { add, clip, exp, log, matMul, multiply, sigmoid } from "../../../../../network/operators.ts";
import { clamp, dot, mean, range, sum } from "../../../../../numerics/statistics.ts";
import type { WeightedExam } from "../../../model/evidence.ts";
import { listedPosterior } from "../../../model/posterior-graph.ts";
import { likelihoodTable, MAX_LISTED_SKILLS, masteredCount, profileSpace } from "../../../model/profiles.ts";
import { endChance, type ResponseModel } from "../../../model/response-model.ts";
import type { Opinion, Voice } from "../classifier.ts";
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
export function binaryVoices(marks: Value, exam: WeightedExam, { draws, widened, stated }: Fitted): Voice[] {
  if (exam.skillCount > MAX_LISTED_SKILLS) {
    const having = clip(sigmoid(skillLogits(marks, stated, widened)), 0, 1);
    const opinion = opinionOf(exam, draws, { having, chances: independentChances(having, stated) });
    return [{ weight: 1, opinion }];
  }
  const isHeavy = exam.itemSkills.length * 2 ** exam.skillCount > MAX_TABLE_CELLS;
  const groups = isHeavy || answersPerItem(exam) > NARROW_ANSWERS_PER_ITEM ? [draws] : groupsByLevel(draws);
  const models = groups.length === 1 ? [widened] : groups.map((group) => meanModel(exam, widened, group));
  const space = profileSpace(exam);
  return models.map((model, group) => {
    const { posterior, logLikelihood } = listedPosterior(marks, model, space);
    const having = matMul(posterior, constant(Float32Array.from(space.bits), [space.size, exam.skillCount]));
    const table = isHeavy ? undefined : likelihoodTable(model, space);
    const itemCount = exam.itemSkills.length;
    const chances = table
      ? matMul(
          posterior,
          constant(
            table.map((_, at) => table[(at % itemCount) * space.size + Math.floor(at / itemCount)]),
            [space.size, itemCount],
          ),
        )
      : independentChances(having, stated);
    return {
      weight: 1 / models.length,
      opinion: opinionOf(exam, groups[group], { having, chances, posterior, logLikelihood }),
    };
  });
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

/**
 * Having a skill is mastery only if those who have it can be expected to reach the level, and lacking it rules
 * mastery out only if those who lack it cannot. A class that splits into good and better has mastered it throughout.
 */
function opinionOf(
  { itemSkills, skillCount, points = itemSkills.map(() => 1) }: WeightedExam,
  draws: readonly Draw[],
  {
    having,
    chances,
    posterior,
    logLikelihood,
  }: { having: Value; chances: Value; posterior?: Value; logLikelihood?: Value },
): (levels: readonly number[]) => Opinion {
  // Per side and skill, each draw's expected score.
  const [low, high] = [-1, 1].map((side) =>
    range(skillCount).map((skill) => {
      const items = range(itemSkills.length).filter((item) => itemSkills[item].includes(skill));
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
  const between = (lacking: number[], had: number[]): Value =>
    add(multiply(having, constant(had.map((value, skill) => value - lacking[skill]))), constant(lacking));
  return (levels) => {
    const [lacking, had] = [low, high].map((side) =>
      side.map((scores, skill) => mean(scores.map((score) => Number(score >= levels[skill])))),
    );
    const share = Math.min(...had.map((value, skill) => value - lacking[skill]));
    return {
      mastery: between(lacking, had),
      expected: between(low.map(mean), high.map(mean)),
      chances,
      logLikelihood,
      profiles: posterior && { share, posterior },
    };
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
