import { logit, sigmoid } from "../../../../../numerics/probability.ts";
import type { Random } from "../../../../../numerics/random.ts";
import { dot } from "../../../../../numerics/statistics.ts";
import { drawFamily, type Family } from "../../../methods/bayes/binary/family.ts";
import type { FamilyPrior } from "../../../methods/bayes/binary/priors.ts";
import { accepts, logNormal, step } from "../../../methods/bayes/sampling.ts";
import { groupBy } from "../../../model/evidence.ts";
import type { Locations } from "./locations.ts";
import { binOf, chanceAt, type DegreeDraw, LOGITS } from "./model.ts";
import type { Students } from "./students.ts";

/** A normal prior, as a centre and a standard deviation. */
export const LOGIT_GUESS = [-2, 1] as const;
/** Slopes lie about 1, which makes the students' unit about a logit. */
const LOG_SLOPE: FamilyPrior = {
  centre: 0,
  shapes: [0.12, 0.18, 0.25, 0.35, 0.5].map((spread) => ({ spread, hold: 0.3 })),
};
/** About what one answer tells of a logit, which sizes the steps. */
const INFORMATION = 0.1;

/** Draws the items' locations and slopes, and their one guess, given where the students stand. */
export class Items {
  /** Per response: where its student stood, and the position of its logit in LOGITS. */
  private readonly standings: Float64Array;
  private readonly bins: Uint16Array;
  private readonly byAdministration: Int32Array[];
  /** LOGITS × (right, wrong). */
  private logChances: Float64Array;
  private family: Family = { centre: 0, spread: 0.3, hold: 1 };

  constructor(
    private readonly random: Random,
    private readonly students: Students,
    private readonly locations: Locations,
    private readonly draw: DegreeDraw,
  ) {
    const { administrations } = students.evidence;
    this.standings = new Float64Array(administrations.length);
    this.bins = new Uint16Array(administrations.length);
    this.byAdministration = groupBy(administrations, draw.locations.length);
    this.logChances = logChancesOf(draw.guess);
  }

  sweep(): void {
    const { random, draw, locations, standings } = this;
    const { byItem, items } = this.students.evidence;
    for (let at = 0; at < standings.length; at++) standings[at] = this.students.standingFor(at);
    this.byAdministration.forEach((responses, administration) => {
      const slope = draw.slopes[items[responses[0]]];
      const shift = step(
        random,
        1 / Math.sqrt(INFORMATION * responses.length + locations.priorPrecision(administration)),
      );
      const gain = this.fitOf(responses, slope, shift) - this.fitOf(responses, slope, 0);
      if (accepts(random, gain + locations.gainOfMoving(administration, shift)))
        locations.move(administration, shift);
    });
    const { centre, spread } = this.family;
    byItem.forEach((responses, item) => {
      const logDensity = (logSlope: number): number =>
        this.fitOf(responses, Math.exp(logSlope), 0) + logNormal(logSlope, centre, spread);
      const held = Math.log(draw.slopes[item]);
      const proposed = held + step(random, 1 / Math.sqrt(INFORMATION * responses.length + spread ** -2));
      if (accepts(random, logDensity(proposed) - logDensity(held))) draw.slopes[item] = Math.exp(proposed);
    });
    this.family = drawFamily(random, LOG_SLOPE, draw.slopes.map(Math.log));
    this.drawGuess();
  }

  /** As the last sweep left it. */
  responseFit(response: number): number {
    const { right, wrong } = this.students.evidence;
    const at = 2 * this.bins[response];
    return right[response] * this.logChances[at] + wrong[response] * this.logChances[at + 1];
  }

  private fitOf(responses: Int32Array, slope: number, shift: number): number {
    const { standings, logChances } = this;
    const { administrations, right, wrong } = this.students.evidence;
    let fit = 0;
    for (let i = 0; i < responses.length; i++) {
      const at = responses[i];
      const bin = binOf(slope * (standings[at] + this.draw.locations[administrations[at]] + shift));
      fit += right[at] * logChances[2 * bin] + wrong[at] * logChances[2 * bin + 1];
    }
    return fit;
  }

  private drawGuess(): void {
    const { random, draw, bins, standings } = this;
    const { items, administrations, right, wrong } = this.students.evidence;
    const counts = new Float64Array(2 * LOGITS.length);
    for (let at = 0; at < bins.length; at++) {
      bins[at] = binOf(draw.slopes[items[at]] * (standings[at] + draw.locations[administrations[at]]));
      counts[2 * bins[at]] += right[at];
      counts[2 * bins[at] + 1] += wrong[at];
    }
    const held = logit(draw.guess);
    const proposed = held + step(random, 1 / Math.sqrt(0.01 * bins.length + 1));
    const logChances = logChancesOf(sigmoid(proposed));
    const gain = dot(counts, logChances) - dot(counts, this.logChances);
    if (!accepts(random, gain + logNormal(proposed, ...LOGIT_GUESS) - logNormal(held, ...LOGIT_GUESS)))
      return;
    draw.guess = sigmoid(proposed);
    this.logChances = logChances;
  }
}

function logChancesOf(guess: number): Float64Array {
  const table = new Float64Array(2 * LOGITS.length);
  for (let bin = 0; bin < LOGITS.length; bin++) {
    table[2 * bin] = Math.log(chanceAt(bin, guess));
    table[2 * bin + 1] = Math.log(1 - chanceAt(bin, guess));
  }
  return table;
}
