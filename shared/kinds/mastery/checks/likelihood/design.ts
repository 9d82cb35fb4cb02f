import { range } from "../../../../numerics/statistics.ts";
import { deltasOf } from "../../methods/classical/additive.ts";
import { type ClassicalRule, isAble, LINKS } from "../../methods/classical/rules.ts";
import { allowedPatterns } from "../../model/profiles.ts";
import type { ResponseModel } from "../../model/response-model.ts";

/** One of a rule's own parameters for one item, or for one step of it. */
export interface Parameter {
  /** `guess`, `slip`, `intercept`, a pattern's digits, or else the skill whose effect it is. */
  readonly name: string | { readonly skill: number };
  readonly estimate: number;
  /** The patterns whose chances move with it, and how fast. */
  readonly patterns: readonly number[];
  readonly slopes: readonly number[];
}

export function patternDigits(pattern: number, width: number): string {
  return range(width)
    .map((bit) => (pattern >> bit) & 1)
    .join("");
}

/** Per item of the model, its parameters under the rule. */
export function designOf(rule: ClassicalRule, model: ResponseModel): Parameter[][] {
  return model.itemSkills.map((skills, item) => {
    const chances = model.chances[item];
    const allowed = allowedPatterns(model, skills);
    const moving = (
      patterns: number[],
      slope: (chance: number) => number,
    ): Pick<Parameter, "patterns" | "slopes"> => ({
      patterns,
      slopes: patterns.map((pattern) => slope(chances[pattern])),
    });
    const link = LINKS[rule];
    if (link) {
      const [intercept, ...effects] = deltasOf(link, chances);
      const having = (bit: number): number[] => allowed.filter((pattern) => (pattern >> bit) & 1);
      return [
        { name: "intercept", estimate: intercept, ...moving(allowed, link.slope) },
        ...effects.map((estimate, bit) => ({
          name: { skill: skills[bit] },
          estimate,
          ...moving(having(bit), link.slope),
        })),
      ];
    }
    if (rule === "dina" || rule === "dino") {
      const side = (able: boolean): number[] =>
        allowed.filter((pattern) => isAble(rule, pattern, skills.length) === able);
      return [
        { name: "guess", estimate: chances[0], ...moving(side(false), () => 1) },
        { name: "slip", estimate: 1 - chances[chances.length - 1], ...moving(side(true), () => -1) },
      ];
    }
    return allowed.map((pattern) => ({
      name: patternDigits(pattern, skills.length),
      estimate: chances[pattern],
      ...moving([pattern], () => 1),
    }));
  });
}

/** Where each item's parameters begin among all of them, and at last where they end. */
export function firstParameters(design: readonly (readonly Parameter[])[]): number[] {
  const firsts = [0];
  for (const [item, { length }] of design.entries()) firsts.push(firsts[item] + length);
  return firsts;
}
