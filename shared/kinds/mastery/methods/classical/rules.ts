import { logit, sigmoid } from "../../../../numerics/probability.ts";
import { allowedPatterns, type Skills } from "../../model/profiles.ts";

export type ClassicalRule = "gdina" | "dina" | "dino" | "acdm" | "llm" | "rrum";

/** The scale on which a rule's skills add up. The derivatives are of the chance, given as functions of it. */
export interface Link {
  of(chance: number): number;
  inverse(value: number): number;
  slope(chance: number): number;
  curvature(chance: number): number;
}

export const IDENTITY: Link = { of: (p) => p, inverse: (x) => x, slope: () => 1, curvature: () => 0 };

/** The additive rules of de la Torre (2011): A-CDM, the linear logistic model and the reduced RUM. */
export const LINKS: Readonly<Partial<Record<ClassicalRule, Link>>> = {
  acdm: IDENTITY,
  llm: {
    of: logit,
    inverse: sigmoid,
    slope: (p) => p * (1 - p),
    curvature: (p) => p * (1 - p) * (1 - 2 * p),
  },
  rrum: { of: Math.log, inverse: Math.exp, slope: (p) => p, curvature: (p) => p },
};

/** Whether a pattern of `width` skills has the higher of the rule's two chances. */
export function isAble(rule: "dina" | "dino", pattern: number, width: number): boolean {
  return rule === "dina" ? pattern === 2 ** width - 1 : pattern > 0;
}

export function itemParameterCount(rule: ClassicalRule, order: Skills, skills: readonly number[]): number {
  if (rule === "gdina") return allowedPatterns(order, skills).length;
  return LINKS[rule] ? skills.length + 1 : 2;
}
