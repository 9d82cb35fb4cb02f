import { MASTERED, NOT_JUDGED } from "../../../../contracts/responses.ts";
import type { Random } from "../../../../numerics/random.ts";
import { WRONG_LABEL } from "../../methods/bayes/binary/priors.ts";
import { drawRate } from "../../methods/bayes/sampling.ts";
import type { RaterState } from "../../model/rater.ts";
import type { Course } from "../course.ts";

/** A Markov chain over one model's parameters and its students. */
export interface Chain<Draw> {
  /** These change with each sweep. */
  readonly draw: Draw;
  readonly quizEasiness: readonly number[];
  sweep(isBurnIn: boolean): void;
  /** The log-likelihood of a response, by its position in the evidence. */
  responseFit(response: number): number;
  /** From 0 to 1. */
  masteredAt(student: number, skill: number, quiz: number): number;
}

export interface Judgement {
  readonly student: number;
  readonly skill: number;
  readonly quiz: number;
  readonly says: boolean;
}

/** The labels that count: those of skills that are followed. */
export function judgementsOf({ labels, skillCount, spans, firstQuiz }: Course): Judgement[] {
  const judgements: Judgement[] = [];
  labels.forEach((label, cell) => {
    const path = Math.floor(cell / spans.length);
    const [student, skill, quiz] = [Math.floor(path / skillCount), path % skillCount, cell % spans.length];
    if (label !== NOT_JUDGED && quiz >= firstQuiz[skill])
      judgements.push({ student, skill, quiz, says: label === MASTERED });
  });
  return judgements;
}

/** The teacher's two rates of error, given the chance that each judged student was a master. */
export function drawRater(
  random: Random,
  rater: RaterState,
  judgements: readonly Judgement[],
  chanceOf: (judgement: Judgement) => number,
): RaterState {
  if (judgements.length === 0) return rater;
  const { falseMastered, falseNotMastered } = rater;
  const [judged, wrong] = [0, 1].map(() => [0, 0]);
  for (const judgement of judgements) {
    const [share, { says }] = [chanceOf(judgement), judgement];
    const asMaster = share * (says ? 1 - falseNotMastered : falseNotMastered);
    const asOther = (1 - share) * (says ? falseMastered : 1 - falseMastered);
    const is = random() * (asMaster + asOther) < asMaster;
    judged[Number(is)]++;
    if (says !== is) wrong[Number(is)]++;
  }
  const rates = [0, 1].map((is) => drawRate(random, WRONG_LABEL, wrong[is], judged[is]));
  // "Mastered" is never evidence against mastery.
  return rates[0] + rates[1] < 1
    ? { wrongProfile: 0, falseMastered: rates[0], falseNotMastered: rates[1] }
    : rater;
}
