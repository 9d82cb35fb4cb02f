import { logit } from "../../../numerics/probability.ts";
import { type Random, randomIndex, uniform } from "../../../numerics/random.ts";
import { clamp, range, sum } from "../../../numerics/statistics.ts";
import { type QMatrix, qMatrixOf } from "../data/qmatrix.ts";
import { abilityPopulation, abilityShares, stagedShares } from "./ability.ts";
import { canList, profileSpace } from "./profiles.ts";
import type { Population, ResponseModel } from "./response-model.ts";

/** `gdina` is any monotone shape, and `mixed` draws one of the other four for each item. */
export const RULES = ["dina", "dino", "acdm", "gdina", "mixed"] as const;
export type Rule = (typeof RULES)[number];

export interface ModelRecipe {
  readonly rule: Rule;
  /** Each item's slip and guess are uniform on this range. */
  readonly slipAndGuess: readonly [number, number];
  /** Another range for the guesses, as multiple choice has. */
  readonly guess?: readonly [number, number];
  /** Under `acdm`, each skill's part of the rise is uniform on this range before scaling. Equal if absent. */
  readonly additiveParts?: readonly [number, number];
  /** Between the normal traits behind any two skills, from 0 to under 1. */
  readonly correlation: number;
  /** Each skill's share of masters is uniform on this range. One half if absent. */
  readonly masteryShare?: readonly [number, number];
  /** Each skill is a prerequisite of the next, with all K + 1 stages equally common. */
  readonly chain?: boolean;
}

const MIN_CHANCE = 1e-4;

export function drawResponseModel(random: Random, qMatrix: QMatrix, recipe: ModelRecipe): ResponseModel {
  const { skillCount, itemSkills } = qMatrix;
  const chances = itemSkills.map((skills) => {
    const guess = uniform(random, ...(recipe.guess ?? recipe.slipAndGuess));
    const slip = uniform(random, ...recipe.slipAndGuess);
    const rule = recipe.rule === "mixed" ? RULES[randomIndex(random, RULES.length - 1)] : recipe.rule;
    return drawShape(random, rule, skills.length, recipe.additiveParts).map((credit) =>
      clamp(guess + (1 - slip - guess) * credit, MIN_CHANCE, 1 - MIN_CHANCE),
    );
  });
  const prerequisites = range(skillCount).map((skill) => range(skill));
  const ordered = qMatrixOf(recipe.chain ? { ...qMatrix, prerequisites } : qMatrix);
  return { ...ordered, chances, population: drawPopulation(random, ordered, recipe) };
}

/** Per pattern, how far the chance has risen from the guess (0) towards one minus the slip (1). */
function drawShape(random: Random, rule: Rule, width: number, parts?: readonly [number, number]): number[] {
  const full = 2 ** width - 1;
  const patterns = range(full + 1);
  if (rule === "dina") return patterns.map((pattern) => Number(pattern === full));
  if (rule === "dino") return patterns.map((pattern) => Number(pattern > 0));
  if (rule === "acdm") {
    const weights = range(width).map(() => (parts ? uniform(random, ...parts) : 1));
    // The paper's two-skill items split the rise as m and 1 − m.
    if (parts && width === 2) weights[1] = 1 - weights[0];
    return patterns.map((pattern) => sum(weights.filter((_, bit) => (pattern >> bit) & 1)) / sum(weights));
  }
  const shape = [0];
  for (const pattern of patterns.slice(1, full)) {
    const subsets = range(width).map((bit) => shape[pattern & ~(1 << bit)] ?? 0);
    shape.push(Math.max(random(), ...subsets));
  }
  return [...shape, 1];
}

function drawPopulation(random: Random, qMatrix: QMatrix, recipe: ModelRecipe): Population {
  const { skillCount } = qMatrix;
  if (recipe.chain) return { form: "listed", shares: range(skillCount + 1).map(() => 1 / (skillCount + 1)) };
  const { correlation, masteryShare: [fewest, most] = [0.5, 0.5] } = recipe;
  const thresholds = range(skillCount).map(() => logit(uniform(random, fewest, most)));
  const ability = abilityPopulation(thresholds, correlation);
  if (!canList(qMatrix)) return ability;
  if (qMatrix.prerequisites) return { form: "listed", shares: stagedShares(ability, profileSpace(qMatrix)) };
  return { form: "listed", shares: Array.from(abilityShares(ability.intercepts, ability.loadings)) };
}
