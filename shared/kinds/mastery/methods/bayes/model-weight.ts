import { sigmoid } from "../../../../numerics/probability.ts";
import { sum } from "../../../../numerics/statistics.ts";
import { listResponses, type ResponseList, type WeightedExam } from "../../model/evidence.ts";
import { likelihoodOf } from "./evidence.ts";

/**
 * How well a model predicts each response from all the others: the conditional predictive ordinate, which is
 * the harmonic mean of the response's likelihood over the posterior's draws.
 */
export class PredictiveOrdinates {
  private readonly list: ResponseList;
  private readonly inverses: Float64Array;
  private draws = 0;

  constructor(exam: WeightedExam) {
    this.list = listResponses(exam);
    this.inverses = new Float64Array(this.list.items.length);
  }

  /** Takes one draw's expected share of the points for a student and an item. */
  add(chanceOf: (student: number, item: number) => number): void {
    const { students, items, right, wrong } = this.list;
    for (let at = 0; at < items.length; at++) {
      this.inverses[at] += 1 / likelihoodOf(chanceOf(students[at], items[at]), right[at], wrong[at]);
    }
    this.draws++;
  }

  /** The sum of the ordinates' logs. */
  logScore(): number {
    return -sum(this.inverses.map((inverse) => Math.log(inverse / this.draws)));
  }
}

/**
 * A sum of ordinates counts each tie between two answers twice, and is noisy besides. In simulated classes, a
 * difference in it was worth about this share of a log Bayes factor.
 */
const TEMPERING = 0.3;

/** The weight of the first of two models that start even. */
export function modelWeight(first: PredictiveOrdinates, second: PredictiveOrdinates): number {
  return sigmoid(TEMPERING * (first.logScore() - second.logScore()));
}
