import { round } from "../../../numerics/statistics.ts";
import type { LikelihoodChecks } from "./likelihood/results.ts";

/**
 * What an analyst needs to trust a mastery model. Plain JSON whose size does not grow with the students.
 * Items, skills and students are named. Probabilities and shares run from 0 to 1.
 */
export interface MasteryChecks {
  readonly studentCount: number;
  readonly skills: readonly SkillCheck[];
  /** The chance that a student's whole profile is right, if the model is. */
  readonly profileAccuracy: number;
  /** The most common profiles, most common first. */
  readonly profiles: readonly ProfileCheck[];
  readonly items: readonly ItemCheck[];
  /** Null when no two items were answered by enough of the same students; see `omitted`. */
  readonly residuals: Residuals | null;
  readonly qMatrix: QMatrixChecks;
  readonly labels: LabelChecks;
  /** These four are absent where they do not apply, and from a release made before they were checked. */
  readonly classical?: LikelihoodChecks;
  readonly groups?: readonly GroupCheck[];
  readonly prerequisites?: readonly PrerequisiteCheck[];
  readonly students?: StudentChecks;
  /** What could not be checked, or only in part, and why, in plain words. */
  readonly omitted: readonly { readonly check: string; readonly reason: string }[];
}

export interface SkillCheck {
  readonly skill: string;
  /** The share of students who have mastered it. */
  readonly prevalence: number;
  /** The chance that a student's given profile is right about it, if the model is. */
  readonly accuracy: number;
  readonly itemCount: number;
  /** Items that require this skill and no other but its prerequisites. */
  readonly soloItemCount: number;
}

export interface ProfileCheck {
  /** 0 or 1 per skill, in the order of `MasteryChecks.skills`. */
  readonly profile: readonly number[];
  readonly share: number;
  /** The chance that a student who has this profile is given it. */
  readonly accuracy: number;
}

export type ItemFlag = "likely-wrong-key" | "no-discrimination" | "non-monotone";

/** Words for a table cell. */
export const ITEM_FLAG_WORDS: Readonly<Record<ItemFlag, string>> = {
  "likely-wrong-key": "likely wrong key",
  "no-discrimination": "unrelated to other items",
  "non-monotone": "a skill lowers the chance",
};

export interface ItemCheck {
  readonly item: string;
  readonly skills: readonly string[];
  /** Students who answered it, and the share of them who were right. */
  readonly answered: number;
  readonly rightShare: number;
  /** The chance of a right answer with none of its skills, and of a wrong one with all. */
  readonly guess: number;
  readonly slip: number;
  /** 1 − slip − guess. */
  readonly discrimination: number;
  /** The correlation of its answers with the mean score on the other items; null if either is constant. */
  readonly restCorrelation: number | null;
  /** From fewest skills mastered to most. An item with many skills keeps its most common patterns. */
  readonly patterns: readonly PatternCheck[];
  readonly flags: readonly ItemFlag[];
}

export interface PatternCheck {
  /** A digit per skill of the item, such as "10": the first mastered, the second not. */
  readonly pattern: string;
  readonly chance: number;
  /** A 95% interval. */
  readonly low: number;
  readonly high: number;
  /** How many of the students who answered are expected to have this pattern. */
  readonly students: number;
}

/** Observed less predicted correlations between items' answers. */
export interface Residuals {
  /** Their root mean square. */
  readonly srmsr: number;
  /** What sampling alone would give with this many students. */
  readonly srmsrByChance: number;
  readonly pairCount: number;
  /** Pairs beyond chance, allowing for their number. Absent from an early release. */
  readonly significantCount?: number;
  /** The heat map's items in the Q-matrix's order: all of them, or those that fit worst. */
  readonly items: readonly string[];
  /** The lower triangle: `matrix[i][j]`, for j < i, is of `items[i]` and `items[j]`. Null if unknown. */
  readonly matrix: readonly (readonly (number | null)[])[];
  /** The pairs furthest from the model, worst first. */
  readonly worstPairs: readonly PairResidual[];
}

export interface PairResidual {
  readonly items: readonly [string, string];
  readonly observed: number;
  readonly predicted: number;
  readonly students: number;
  /** Beyond chance, allowing for the number of pairs. */
  readonly significant: boolean;
}

export interface QMatrixChecks {
  /** Groups of skills that exactly the same items require. */
  readonly inseparableSkills: readonly (readonly string[])[];
  /** Skills that only ever appear beside others, which hide them in a student who lacks those. */
  readonly hiddenSkills: readonly { readonly skill: string; readonly behind: readonly string[] }[];
  /** Skills with fewer than three items. */
  readonly thinSkills: readonly string[];
  /** How many profiles can be told apart if an item needs all its skills. Null with many skills. */
  readonly separableProfiles: { readonly separable: number; readonly total: number } | null;
  /** Strongest first. Never applied. */
  readonly suggestions: readonly Suggestion[];
}

export interface Suggestion {
  readonly item: string;
  readonly current: readonly string[];
  readonly suggested: readonly string[];
  /** The proportion of the item's variance between profiles that each set of skills accounts for. */
  readonly currentPvaf: number;
  readonly suggestedPvaf: number;
  /** The probability of the least likely change in it, from a method that doubts the Q-matrix. */
  readonly probability?: number;
  /** For a mesa plot, by rising PVAF: the best set of each size, with the current and suggested sets. */
  readonly mesa: readonly MesaPoint[];
}

export interface MesaPoint {
  readonly skills: readonly string[];
  readonly pvaf: number;
  readonly current: boolean;
  readonly suggested: boolean;
}

export interface LabelChecks {
  readonly labelledStudents: number;
  /** How many labels are more likely wrong than right. `doubted` lists the most doubtful of them. */
  readonly doubtedCount: number;
  readonly doubted: readonly DoubtedLabel[];
  /** The students whom it would help most to label, best first. */
  readonly labelNext: readonly StudentToLabel[];
}

export interface DoubtedLabel {
  readonly id: string;
  readonly skill: string;
  /** What the label says. */
  readonly mastered: boolean;
  /** The probability that it is wrong. */
  readonly doubt: number;
}

export interface StudentToLabel {
  readonly id: string;
  /** The unlabelled skills that the answers leave most open. */
  readonly skills: readonly string[];
  /** The entropy of the student's unlabelled skills, in bits. */
  readonly uncertainty: number;
}

export interface GroupCheck {
  readonly group: string;
  readonly students: number;
  /** Per skill, the share of its students who have mastered it. */
  readonly prevalence: readonly number[];
}

export interface PrerequisiteCheck {
  readonly skill: string;
  readonly requires: string;
  /** The share of students who seem to have the skill without its prerequisite, when that is allowed. */
  readonly shareWithout: number;
  readonly p: number;
  readonly contradicted: boolean;
}

export interface StudentChecks {
  /** How many students' answers fit no profile at the 1% level. `misfits` lists the worst of them. */
  readonly misfitCount: number;
  readonly misfits: readonly Misfit[];
  /** Pairs whose answers agree beyond chance, allowing for the number of pairs. */
  readonly alike: readonly AlikePair[];
}

export interface Misfit {
  readonly id: string;
  readonly lz: number;
  readonly p: number;
}

export interface AlikePair {
  readonly ids: readonly [string, string];
  /** Items that both answered, those answered in the same way, and how many of these are wrong. */
  readonly answered: number;
  readonly same: number;
  readonly sameWrong: number;
  readonly p: number;
}

/** The level of every test, and of every family of tests. */
export const LEVEL = 0.05;
/** Standard errors on either side of a 95% interval. */
export const Z_95 = 1.96;

/** A p-value keeps four digits however small it is. */
export function pFigure(p: number): number {
  return Number(p.toPrecision(4));
}

/** As the checks store a number: more decimals would only make the JSON longer. */
export function figure(value: number): number {
  return round(value, 4) + 0;
}

/** The positions of the `count` largest values, largest first, without sorting the rest. Ties keep their order. */
export function largestPositions(values: ArrayLike<number>, count: number): number[] {
  const best: number[] = [];
  for (let position = 0; position < values.length; position++) {
    let rank = best.length;
    while (rank > 0 && values[position] > values[best[rank - 1]]) rank--;
    if (rank === count) continue;
    best.splice(rank, 0, position);
    if (best.length > count) best.pop();
  }
  return best;
}
