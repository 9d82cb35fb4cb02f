import type { Rival } from "../../methods/classical/rivals.ts";
import type { ClassicalRule } from "../../methods/classical/rules.ts";

/** What holds only at a maximum of the likelihood. A part is absent when `omitted` gives a reason. */
export interface LikelihoodChecks {
  readonly rule: ClassicalRule;
  readonly absoluteFit?: AbsoluteFit;
  readonly parameters?: readonly ParameterCheck[];
  /** Per skill, the standard error of its prevalence. */
  readonly prevalenceErrors?: readonly (number | null)[];
  /** The chance of the same call on a second, parallel test: per skill, and for the whole profile. */
  readonly consistency?: { readonly skills: readonly number[]; readonly profile: number };
  /** Under `gdina`, for each item of several skills. */
  readonly ruleChoices?: readonly RuleChoice[];
  readonly dif?: Dif;
  readonly rival?: Rival;
}

/** M₂ with its p-value, and RMSEA₂ with its 90% interval. */
export interface AbsoluteFit {
  readonly m2: number;
  readonly df: number;
  readonly p: number;
  readonly rmsea2: number;
  readonly low: number;
  readonly high: number;
}

/** An item, or with partial credit one of its steps. */
export interface StepName {
  readonly item: string;
  /** The share of the points that the step leads to. */
  readonly step?: number;
}

export interface ParameterCheck extends StepName {
  /** `guess`, `slip`, `intercept`, a skill whose effect it is, or the digits of a pattern whose chance it is. */
  readonly parameter: string;
  readonly estimate: number;
  /** Null where the answers leave the parameter open. */
  readonly standardError: number | null;
}

export interface RuleChoice extends StepName {
  readonly chosen: ClassicalRule;
  readonly tests: readonly RuleTest[];
}

/** The rules that an item is tested against. */
export const REDUCED_RULES: readonly ClassicalRule[] = ["dina", "dino", "acdm", "llm", "rrum"];

export interface RuleTest {
  readonly rule: ClassicalRule;
  readonly wald: number;
  readonly df: number;
  readonly p: number;
}

export interface Dif {
  readonly groups: readonly string[];
  readonly items: readonly DifCheck[];
}

export interface DifCheck {
  readonly item: string;
  /** Twice the gain in log-likelihood from freeing the item by group. */
  readonly statistic: number;
  readonly df: number;
  readonly p: number;
  /** By Holm's method, over the items. */
  readonly adjustedP: number;
  /** Per group, the share of the item's points that it would earn with the whole class's mix of profiles. */
  readonly shares: readonly number[];
}
