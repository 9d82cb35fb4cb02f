import { argmax, range } from "../../../numerics/statistics.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import type { MethodFit } from "../methods/method.ts";
import { masteredCount } from "../model/profiles.ts";
import { figure, type ItemCheck, type MesaPoint, type Suggestion } from "./checks.ts";
import { type Candidates, candidatesFor } from "./pvaf.ts";
import type { Tally } from "./tally.ts";

/** Every subset of an item's candidates is tried for its mesa plot. */
export const MAX_SKILLS_VALIDATED = 6;
const MAX_SUGGESTIONS = 30;
/** Fewer answers can fit their patterns perfectly, which would make any change look certain. */
const MIN_ANSWERS = 20;
/** The cut of de la Torre & Chiu (2016). */
const ENOUGH_PVAF = 0.95;
/** The chance of even one false addition in a whole Q-matrix. */
const FALSE_ALARM = 0.05;
/** A skill is dropped only if, at the upper end of its 95% interval, it explains less than this share. */
const MAX_LOST = 0.1;
/** Likewise for its effect on the chance: a skill that nearly everyone has explains little, yet is needed. */
const MAX_EFFECT = 0.2;
/** An effect is plainly real at this p-value, unless its share is trivial. */
const REAL_EFFECT = 0.01;
const TRIVIAL_SHARE = 0.002;
const Z_95 = 1.96;
/** A method's own doubt of an entry must be this strong. */
const SURE_CHANGE = 0.8;

/**
 * Corrections to the Q-matrix. PVAF alone rewrites much of a small class's Q-matrix, so (our choice) each
 * change must also stand out from chance. A method's own probabilities, where it has them, come first.
 */
export function suggestCorrections(
  { itemSkills, skillCount }: QMatrix,
  skillNames: readonly string[],
  items: readonly ItemCheck[],
  tally: Tally,
  requirementChances: MethodFit["requirementChances"],
): Suggestion[] {
  const falseAlarm = FALSE_ALARM / (itemSkills.length * Math.max(1, skillCount - 1));
  const suggestions = itemSkills.flatMap((own, item) => {
    const { item: name, answered, flags } = items[item];
    const chances = requirementChances?.[item];
    const likelyExtra = range(skillCount).filter(
      (k) => !own.includes(k) && (chances?.[k] ?? 0) >= SURE_CHANGE,
    );
    if (own.length + likelyExtra.length > MAX_SKILLS_VALIDATED) return [];
    if (answered < MIN_ANSWERS || flags.includes("likely-wrong-key")) return [];
    const candidates = candidatesFor(tally, item, [...own, ...likelyExtra]);
    const current = 2 ** own.length - 1;
    const believed = chances && believedSet(candidates.skills, current, chances);
    const suggested = believed?.set ?? dropIdle(candidates, addNeeded(candidates, current, falseAlarm));
    if (suggested === current) return [];
    const named = (set: number): string[] =>
      candidates.skills
        .filter((_, i) => (set >> i) & 1)
        .sort((a, b) => a - b)
        .map((skill) => skillNames[skill]);
    return {
      item: name,
      current: named(current),
      suggested: named(suggested),
      currentPvaf: figure(candidates.pvaf(current)),
      suggestedPvaf: figure(candidates.pvaf(suggested)),
      ...(believed && { probability: figure(believed.probability) }),
      mesa: mesa(candidates, current, suggested, named),
    };
  });
  const gain = ({ suggestedPvaf, currentPvaf }: Suggestion): number => suggestedPvaf - currentPvaf;
  return suggestions.sort((a, b) => gain(b) - gain(a)).slice(0, MAX_SUGGESTIONS);
}

/** The set that the method is sure of, if that is a change. */
function believedSet(
  skills: readonly number[],
  current: number,
  chances: readonly number[],
): { set: number; probability: number } | undefined {
  const doubts = skills.map((skill, i) => ((current >> i) & 1 ? 1 - chances[skill] : chances[skill]));
  const changed = range(skills.length).filter((i) => doubts[i] >= SURE_CHANGE);
  const set = changed.reduce((bits, i) => bits ^ (1 << i), current);
  if (set === current || set === 0) return undefined;
  return { set, probability: Math.min(...changed.map((i) => doubts[i])) };
}

function bitsOf(set: number): number[] {
  return range(32 - Math.clz32(set))
    .map((i) => 1 << i)
    .filter((bit) => set & bit);
}

function addNeeded(candidates: Candidates, set: number, falseAlarm: number): number {
  const { explained, pValue, pvaf, helps, skills } = candidates;
  if (pvaf(set) >= ENOUGH_PVAF) return set;
  const bits = bitsOf((2 ** skills.length - 1) & ~set).filter((bit) => helps(set | bit, bit));
  if (bits.length === 0) return set;
  const best = bits[argmax(bits.map((bit) => explained(set | bit)))];
  return pValue(set | best, best) < falseAlarm ? addNeeded(candidates, set | best, falseAlarm) : set;
}

/** A skill goes only if it is shown to matter little, and not if its small effect is plainly real. */
function dropIdle(candidates: Candidates, set: number): number {
  const { contrast, explained, noise, pValue, pvaf } = candidates;
  if (masteredCount(set) === 1) return set;
  const bits = bitsOf(set);
  const weakest = bits[argmax(bits.map((bit) => explained(set - bit)))];
  const lost = Math.max(0, explained(set) - explained(set - weakest));
  const maxLost = (Math.sqrt(lost) + Z_95 * Math.sqrt(noise)) ** 2;
  const mattersLittle =
    pvaf(set - weakest) >= ENOUGH_PVAF &&
    maxLost < Math.min(MAX_LOST * explained(set), MAX_EFFECT ** 2 * contrast(set, weakest));
  const isReal = lost > TRIVIAL_SHARE * explained(set) && pValue(set, weakest) < REAL_EFFECT;
  return mattersLittle && !isReal ? dropIdle(candidates, set - weakest) : set;
}

function mesa(
  { skills, pvaf }: Candidates,
  current: number,
  suggested: number,
  named: (set: number) => string[],
): MesaPoint[] {
  const pvafs = range(2 ** skills.length).map(pvaf);
  const bestOfSize = (size: number): number =>
    argmax(pvafs.map((value, set) => (masteredCount(set) === size ? value : -1)));
  const sets = new Set([...skills.map((_, i) => bestOfSize(i + 1)), current, suggested]);
  return [...sets]
    .sort((a, b) => pvafs[a] - pvafs[b])
    .map((set) => ({
      skills: named(set),
      pvaf: figure(pvafs[set]),
      current: set === current,
      suggested: set === suggested,
    }));
}
