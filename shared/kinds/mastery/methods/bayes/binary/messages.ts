import { constant, indices, type Value } from "../../../../../network/graph.ts";
import {
  add,
  divide,
  gather,
  log,
  matMul,
  multiply,
  reduceSum,
  sigmoid,
  softmax,
  softplus,
  subtract,
  transpose,
  unsqueeze,
} from "../../../../../network/operators.ts";
import { sigmoid as chanceOfLogit } from "../../../../../numerics/probability.ts";
import { dot, range } from "../../../../../numerics/statistics.ts";
import { ABILITIES, ABILITY_WEIGHTS } from "../../../model/ability.ts";
import type { Population, ResponseModel } from "../../../model/response-model.ts";

type CommonAbility = Extract<Population, { form: "ability" }>;

/** An item as it bears on one of its skills. */
interface Link {
  readonly item: number;
  readonly skill: number;
  readonly partners: readonly number[];
  /** P(right) by pattern: the skill is the lowest bit, and its partners the next. */
  readonly chances: readonly number[];
  /** The log likelihood ratio for the skill of a right and of a wrong answer, with its partners unknown. */
  readonly evidence: readonly [number, number];
}

/** A link's table doubles with each partner, so any more are left at their shares in the class. */
const MAX_PARTNERS = 4;

/**
 * Each skill's log odds where profiles are too many to list, by two rounds of belief propagation:
 *
 *   first_k  Σ_j log P(x_j | α_k = 1) / P(x_j | α_k = 0), with the other skills at their shares in the class
 *   θ        the common ability's posterior given first_m, for every m ≠ k
 *   logit_k  the same sum with each partner m as first_m and θ suggest, less item j's own part in first_m,
 *            plus the log odds of α_k given θ
 *
 * An item that the teacher gives one skill has no partners, and reaches its skill's logit through its own
 * term alone. So a right answer on it never lowers the skill.
 */
export function skillLogits(marks: Value, stated: ResponseModel, widened: ResponseModel): Value {
  const { skillCount, itemSkills } = stated;
  const ability = widened.population as CommonAbility;
  const shares = range(skillCount).map((skill) =>
    dot(ABILITY_WEIGHTS, nodeLogits(ability, skill).map(chanceOfLogit)),
  );
  const links = itemSkills.flatMap((skills, item) =>
    linksOf(skills.length === 1 ? stated : widened, item, shares),
  );
  const withPartners = (count: number): Link[] => links.filter(({ partners }) => partners.length === count);
  const evidenceOf = (some: readonly Link[]): Value => {
    const table = new Float32Array(2 * itemSkills.length * skillCount);
    for (const { item, skill, evidence } of some)
      for (const side of [0, 1])
        table[(side * itemSkills.length + item) * skillCount + skill] = evidence[side];
    return matMul(marks, constant(table, [2 * itemSkills.length, skillCount]));
  };

  const first = evidenceOf(links);
  const given = givenOtherSkills(first, ability);
  // Students are the last axis here, so that a gather copies whole rows.
  const beliefs = {
    marks: transpose(marks),
    first: transpose(first),
    meanAbility: transpose(given.meanAbility),
  };
  return range(MAX_PARTNERS)
    .map((count) => withPartners(count + 1))
    .filter((alike) => alike.length > 0)
    .map((alike) => transpose(secondRound(alike, links, beliefs, ability)))
    .reduce((total, term) => add(total, term), add(evidenceOf(withPartners(0)), given.logOdds));
}

function nodeLogits({ intercepts, loadings }: CommonAbility, skill: number): number[] {
  return ABILITIES.map((ability) => intercepts[skill] + loadings[skill] * ability);
}

function linksOf({ itemSkills, chances }: ResponseModel, item: number, shares: readonly number[]): Link[] {
  const skills = itemSkills[item];
  const tableOver = (kept: readonly number[]): number[] => {
    const table = range(2 ** kept.length).fill(0);
    const bits = skills.map((skill) => kept.indexOf(skill));
    chances[item].forEach((chance, pattern) => {
      let [cell, weight] = [0, 1];
      skills.forEach((skill, position) => {
        const has = (pattern >> position) & 1;
        if (bits[position] >= 0) cell += has << bits[position];
        else weight *= has ? shares[skill] : 1 - shares[skill];
      });
      table[cell] += weight * chance;
    });
    return table;
  };
  return skills.map((skill) => {
    const partners = skills.filter((other) => other !== skill).slice(0, MAX_PARTNERS);
    const [lacking, having] = tableOver([skill]);
    const evidence = [Math.log(having / lacking), Math.log((1 - having) / (1 - lacking))] as const;
    return { item, skill, partners, chances: tableOver([skill, ...partners]), evidence };
  });
}

/** [students, skills]: the mean of θ and the skill's log odds, from the evidence on all the other skills. */
function givenOtherSkills(evidence: Value, ability: CommonAbility): { meanAbility: Value; logOdds: Value } {
  const skillCount = ability.intercepts.length;
  const logits = range(skillCount).flatMap((skill) => nodeLogits(ability, skill));
  const bySkillAndNode = (values: readonly number[]): Value =>
    constant(values, [skillCount, ABILITIES.length]);
  // log(p · exp(evidence) + 1 − p), where p is the skill's chance at a node of θ.
  const fits = subtract(
    softplus(add(unsqueeze(evidence, 2), bySkillAndNode(logits))),
    bySkillAndNode(logits.map((logit) => -Math.log(chanceOfLogit(-logit)))),
  );
  const posterior = softmax(
    subtract(add(reduceSum(fits, 1, true), constant(ABILITY_WEIGHTS.map(Math.log))), fits),
  );
  const meanOf = (values: Value): Value => reduceSum(multiply(posterior, values), 2);
  const [having, lacking] = [1, -1].map((side) =>
    meanOf(bySkillAndNode(logits.map((logit) => MIN_CHANCE + chanceOfLogit(side * logit)))),
  );
  return { meanAbility: meanOf(constant(ABILITIES)), logOdds: log(divide(having, lacking)) };
}

/** Keeps the log odds finite in single precision. */
const MIN_CHANCE = 1e-9;

/** [skills, students]: the evidence of links that all have the same number of partners. */
function secondRound(
  alike: readonly Link[],
  all: readonly Link[],
  { marks, first, meanAbility }: Readonly<Record<"marks" | "first" | "meanAbility", Value>>,
  { intercepts, loadings }: CommonAbility,
): Value {
  const skillCount = intercepts.length;
  const column = (cellOf: (link: Link) => number): Value => constant(alike.map(cellOf), [alike.length, 1]);
  const rows = (table: Value, rowOf: (link: Link) => number): Value =>
    gather(table, indices(alike.map(rowOf)));
  const evidence = new Map(all.map((link) => [link.item * skillCount + link.skill, link.evidence]));
  const [right, wrong] = [0, Number(marks.shape[0]) / 2].map((half) =>
    rows(marks, ({ item }) => half + item),
  );
  const ability = rows(meanAbility, ({ skill }) => skill);

  let cells = alike[0].chances.map((_, cell) => column(({ chances }) => chances[cell]));
  for (const slot of range(alike[0].partners.length).reverse()) {
    const sent = (side: number): Value =>
      column(({ item, partners }) => evidence.get(item * skillCount + partners[slot])?.[side] ?? 0);
    const fromOthers = subtract(
      rows(first, ({ partners }) => partners[slot]),
      add(multiply(right, sent(0)), multiply(wrong, sent(1))),
    );
    const prior = add(
      multiply(
        ability,
        column(({ partners }) => loadings[partners[slot]]),
      ),
      column(({ partners }) => intercepts[partners[slot]]),
    );
    const belief = sigmoid(add(fromOthers, prior));
    const [without, withPartner] = [cells.slice(0, cells.length / 2), cells.slice(cells.length / 2)];
    cells = without.map((low, cell) => add(low, multiply(belief, subtract(withPartner[cell], low))));
  }
  const [lacking, having] = cells;
  const messages = add(
    multiply(right, log(divide(having, lacking))),
    multiply(wrong, log(divide(subtract(1, having), subtract(1, lacking)))),
  );
  const ends = new Float32Array(skillCount * alike.length);
  for (const [at, { skill }] of alike.entries()) ends[skill * alike.length + at] = 1;
  return matMul(constant(ends, [skillCount, alike.length]), messages);
}
