import { argmax, range } from "../../../numerics/statistics.ts";
import type { Prerequisites, QMatrix } from "../data/qmatrix.ts";
import type { MethodFit } from "../methods/method.ts";
import { masteredCount } from "../model/profiles.ts";
import { figure, type ItemCheck, type MesaPoint, type Suggestion, Z_95 } from "./checks.ts";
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
/** A skill is kept if its effect is significant at this level and explains more than a trivial share. */
const EFFECT_LEVEL = 0.01;
const TRIVIAL_SHARE = 0.002;
/** Once a skill is added, a stated one that explains less than this share of what it does was its mistaken stand-in. */
const MAX_REPLACED_SHARE = 0.45;
/** With fewer answers, PVAF is too rough to overrule a method that is sure of an addition. */
const MIN_TO_OVERRULE = 100;
/** Among fewer items, the faulty ones may be the typical ones. */
const MIN_FOR_USUAL = 8;
/** A method's own probability that an entry is wrong must reach this. */
const SURE_CHANGE = 0.8;

/**
 * Corrections to the Q-matrix. PVAF alone rewrites much of a small class's Q-matrix, so (our choice) each
 * change must also stand out from chance. A method's own probabilities, where it has them, come first.
 */
export function suggestCorrections(
  { itemSkills, skillCount, prerequisites }: QMatrix,
  skillNames: readonly string[],
  items: readonly ItemCheck[],
  tally: Tally,
  requirementChances: MethodFit["requirementChances"],
): Suggestion[] {
  const falseAlarm = FALSE_ALARM / (itemSkills.length * Math.max(1, skillCount - 1));
  const open = itemSkills.flatMap((own, item) => {
    const { answered, flags } = items[item];
    const likelyExtra = range(skillCount).filter(
      (k) => !own.includes(k) && (requirementChances?.[item][k] ?? 0) >= SURE_CHANGE,
    );
    if (own.length + likelyExtra.length > MAX_SKILLS_VALIDATED) return [];
    if (answered < MIN_ANSWERS || flags.includes("likely-wrong-key")) return [];
    return {
      item,
      current: 2 ** own.length - 1,
      candidates: candidatesFor(tally, item, [...own, ...likelyExtra]),
    };
  });
  // Twice the usual gain, since the sharpest items gain most.
  const minGain = 1 - ENOUGH_PVAF + 2 * usualGain(open);
  const suggestions = open.flatMap(({ item, current, candidates }) => {
    const [{ item: name, answered }, chances] = [items[item], requirementChances?.[item]];
    const believed =
      chances && believedSet(candidates, current, chances, answered < MIN_TO_OVERRULE ? 0 : minGain);
    const widened = believed?.set ?? addNeeded(candidates, current, falseAlarm, minGain);
    const mended = dropReplaced(candidates, widened, current);
    const trimmed = believed ? mended : dropIdle(candidates, mended);
    const suggested = trimmed | (current & impliedBy(candidates.skills, trimmed, prerequisites));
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
      ...(believed?.set === suggested && { probability: figure(believed.probability) }),
      mesa: mesa(candidates, current, suggested, named),
    };
  });
  const gain = ({ suggestedPvaf, currentPvaf }: Suggestion): number => suggestedPvaf - currentPvaf;
  return suggestions.sort((a, b) => gain(b) - gain(a)).slice(0, MAX_SUGGESTIONS);
}

/**
 * What the best further skill adds to a typical item's PVAF. Where skills are a matter of degree, every item gains
 * a little from the others, since a student who has them is likely to be further along in its own.
 */
function usualGain(open: readonly { candidates: Candidates; current: number }[]): number {
  const gains = open
    .filter(({ candidates, current }) => 2 ** candidates.skills.length > current + 1)
    .map(({ candidates: { pvaf }, current }) => pvaf(2 * current + 1) - pvaf(current));
  return gains.length < MIN_FOR_USUAL ? 0 : gains.sort((a, b) => a - b)[gains.length >> 1];
}

/** The set that the method is sure of, if that is a change. */
function believedSet(
  { skills, pvaf }: Candidates,
  current: number,
  chances: readonly number[],
  minGain: number,
): { set: number; probability: number } | undefined {
  const doubts = skills.map((skill, i) => ((current >> i) & 1 ? 1 - chances[skill] : chances[skill]));
  const matters = (bit: number): boolean =>
    (current & bit) > 0 || pvaf(current | bit) - pvaf(current) >= minGain;
  const changed = range(skills.length).filter((i) => doubts[i] >= SURE_CHANGE && matters(1 << i));
  const set = changed.reduce((bits, i) => bits ^ (1 << i), current);
  if (set === current || set === 0) return undefined;
  return { set, probability: Math.min(...changed.map((i) => doubts[i])) };
}

/** The prerequisites of a set's skills. One that is stated beside them may add nothing, yet is no fault. */
function impliedBy(skills: readonly number[], set: number, prerequisites?: Prerequisites): number {
  const required = skills.flatMap((skill, i) => ((set >> i) & 1 ? (prerequisites?.[skill] ?? []) : []));
  return skills.reduce((bits, skill, i) => (required.includes(skill) ? bits | (1 << i) : bits), 0);
}

function bitsOf(set: number): number[] {
  return range(32 - Math.clz32(set))
    .map((i) => 1 << i)
    .filter((bit) => set & bit);
}

function addNeeded(candidates: Candidates, set: number, falseAlarm: number, minGain: number): number {
  const { explained, pValue, pvaf, helps, skills } = candidates;
  const bits = bitsOf((2 ** skills.length - 1) & ~set).filter((bit) => helps(set | bit, bit));
  if (bits.length === 0) return set;
  const best = bits[argmax(bits.map((bit) => explained(set | bit)))];
  const isNeeded = pvaf(set | best) - pvaf(set) >= minGain && pValue(set | best, best) < falseAlarm;
  return isNeeded ? addNeeded(candidates, set | best, falseAlarm, minGain) : set;
}

/** A row that lacked a skill is already known to be wrong, so a skill listed in its place is dropped on less evidence. */
function dropReplaced({ explained }: Candidates, set: number, current: number): number {
  const [added, stated] = [set & ~current, bitsOf(set & current)];
  if (added === 0 || stated.length === 0) return set;
  const lostWithout = (bits: number): number => explained(set) - explained(set - bits);
  const weakest = stated[argmax(stated.map((bit) => -lostWithout(bit)))];
  return lostWithout(weakest) < MAX_REPLACED_SHARE * lostWithout(added) ? set - weakest : set;
}

/** A skill goes only if it is shown to matter little, and not if its small effect is significant. */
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
  const isSignificant = lost > TRIVIAL_SHARE * explained(set) && pValue(set, weakest) < EFFECT_LEVEL;
  return mattersLittle && !isSignificant ? dropIdle(candidates, set - weakest) : set;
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
