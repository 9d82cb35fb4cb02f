import { forEachResponse } from "../../../../../contracts/responses.ts";
import { logit } from "../../../../../numerics/probability.ts";
import type { Random } from "../../../../../numerics/random.ts";
import { sum } from "../../../../../numerics/statistics.ts";
import type { QMatrix } from "../../../data/qmatrix.ts";
import type { WeightedExam } from "../../../model/evidence.ts";
import { accepts } from "../sampling.ts";
import type { CreditGrid } from "./credit-grid.ts";
import { cellsOf, type Item } from "./item.ts";
import { drawItemFamily, drawQuality, type ItemFamily } from "./item-quality.ts";
import { drawDoubt, proposeRevision } from "./requirements.ts";
import { drawMix, EVEN_MIX } from "./rule-mix.ts";
import { drawCredits, likelihoodUnder, type RuleEvidence, type RuleMix, ruleEvidence } from "./rules.ts";
import type { Tally } from "./tally.ts";

/** One draw of all that concerns the items. */
export interface ItemsState {
  readonly items: readonly Item[];
  readonly family: ItemFamily;
  readonly mix: RuleMix;
  /** The chance that an entry of the Q-matrix is wrong. */
  readonly doubt: number;
}

export interface ItemMoves {
  readonly grid: CreditGrid;
  /** Metropolis rounds on each item's easiness and gap. */
  readonly rounds: number;
  /** Off at first, so that the skills settle on the teacher's meaning and no rule takes over by chance. */
  readonly settled: boolean;
}

/** Additive items with a usual guess and slip. */
export function firstItems({ itemSkills, responses }: WeightedExam): ItemsState {
  const [earned, answered] = [itemSkills.map(() => 1), itemSkills.map(() => 2)];
  forEachResponse(responses, (_, item, { credit }) => {
    earned[item] += Math.max(0, credit);
    if (credit >= 0) answered[item]++;
  });
  // Only differences in difficulty go to the items, so a class at either end starts as strong or weak.
  const items = itemSkills.map((skills, item) => ({
    skills,
    easiness: logit(earned[item] / answered[item]) - logit(sum(earned) / sum(answered)),
    logGap: 1,
    credits: cellsOf(skills).progress,
  }));
  const family = { easiness: { centre: 0, spread: 1, hold: 1 }, logGap: { centre: 1, spread: 0.3, hold: 1 } };
  return { items, family, mix: EVEN_MIX, doubt: 0.01 };
}

/** Draws every item given the students' profiles, then what the items share. */
export function drawItems(
  random: Random,
  qMatrix: QMatrix,
  state: ItemsState,
  tally: Tally,
  moves: ItemMoves,
): ItemsState {
  const weighed = state.items.map((_, index) => weighItem(random, qMatrix, state, index, tally, moves));
  const mix = moves.settled
    ? drawMix(
        random,
        weighed.map(({ evidence }) => evidence),
      )
    : state.mix;
  const items = weighed.map(({ item, skills, evidence }) => ({
    skills,
    easiness: item.easiness,
    logGap: item.logGap,
    credits: drawCredits(random, skills, evidence, mix, moves.grid),
  }));
  const doubt = moves.settled ? drawDoubt(random, qMatrix, items) : state.doubt;
  return { items, family: drawItemFamily(random, items, state.family), mix, doubt };
}

/** Draws an item's quality, then its skills with its rule integrated out. */
function weighItem(
  random: Random,
  { itemSkills, skillCount }: QMatrix,
  { items, family, mix, doubt }: ItemsState,
  index: number,
  tally: Tally,
  { grid, rounds, settled }: ItemMoves,
): { item: Item; skills: readonly number[]; evidence: RuleEvidence } {
  const { skills } = items[index];
  const counts = tally(index, skills);
  const item = drawQuality(random, items[index], counts, family, rounds);
  const evidence = ruleEvidence(item, skills, counts, grid);
  const answerCount = sum(counts.right) + sum(counts.wrong);
  const revision =
    settled &&
    random() < 0.5 &&
    proposeRevision(random, { stated: itemSkills[index], skills, answerCount }, skillCount, doubt);
  if (!revision) return { item, skills, evidence };
  const revised = ruleEvidence(item, revision.skills, tally(index, revision.skills), grid);
  const gain =
    revised.logScale -
    evidence.logScale +
    Math.log(likelihoodUnder(mix, revised) / likelihoodUnder(mix, evidence));
  return accepts(random, gain + revision.logOdds)
    ? { item, skills: revision.skills, evidence: revised }
    : { item, skills, evidence };
}
