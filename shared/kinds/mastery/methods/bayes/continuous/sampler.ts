import { randomNormal } from "d3-random";
import { sigmoid } from "../../../../../numerics/probability.ts";
import type { Random } from "../../../../../numerics/random.ts";
import { dot, mean, range, sum } from "../../../../../numerics/statistics.ts";
import { itemsBySkill } from "../../../data/qmatrix.ts";
import { accepts, logNormal, step } from "../sampling.ts";
import { type DegreeDraw, PRIORS } from "./model.ts";
import type { DegreeState } from "./state.ts";

/** About what one right-or-wrong answer tells of a logit. It sizes the steps. */
const INFORMATION = 0.15;
/** A Rasch model has no guess or slip, and these logits stand for none. */
const NO_ERROR = -12;
const WARMING_PASSES = 5;

const logPrior = (value: number, [centre, spread]: readonly number[]): number =>
  logNormal(value, centre, spread);

export class DegreeSampler {
  private readonly normal: () => number;
  private readonly itemCount: number;
  /** Per student, c. */
  private readonly abilities: Float64Array;
  private readonly levels: Float64Array;
  private readonly itemsOfLevel: readonly number[][];
  private logitCorrelation: number;
  private logSlope: number = PRIORS.logSlope[0];
  private logItemSpread: number = PRIORS.logItemSpread[0];
  /** The sizes of the steps that move every response, which adapt while sweeps are discarded. */
  private readonly strides = new Map<string, number>();
  private isAdapting = true;

  constructor(
    private readonly random: Random,
    readonly state: DegreeState,
    private readonly rasch: boolean,
  ) {
    this.normal = randomNormal.source(random)();
    this.itemCount = state.exam.itemSkills.length;
    this.abilities = new Float64Array(state.exam.studentCount);
    this.levels = new Float64Array(state.exam.skillCount);
    this.itemsOfLevel = rasch ? [range(this.itemCount)] : itemsBySkill(state.exam);
    this.logitCorrelation = rasch ? Number.POSITIVE_INFINITY : PRIORS.logitCorrelation[0];
    state.errors.set(rasch ? [NO_ERROR, NO_ERROR] : ERROR_PRIORS.map(([centre]) => centre));
    state.updateRates();
    state.gain(state.all);
    state.keep(state.all);
    // While all stand at zero, any slope only does harm, and the items would be slow to recover from that.
    for (let pass = 0; pass < WARMING_PASSES; pass++) this.drawStudents();
  }

  sweep(count: number, isAdapting: boolean): void {
    this.isAdapting = isAdapting;
    this.drawStudents();
    this.drawScale();
    this.drawLevels();
    for (let item = 0; item < this.state.slopes.length; item++)
      this.drawItem(item, count % 2 === 1 && !this.rasch);
    if (count % 2 === 0) this.drawCommonSlope();
    if (this.rasch) return;
    this.drawCorrelation();
    if (count % 2 === 1) this.drawError((count >> 1) % 2);
    else if (this.state.slopes.length > this.itemCount) this.drawError(2 + ((count >> 1) % 2));
  }

  draw(): DegreeDraw {
    const { errors, slopes, intercepts } = this.state;
    return {
      correlation: sigmoid(this.logitCorrelation),
      guess: sigmoid(errors[0]),
      slip: sigmoid(errors[1]),
      slopes: slopes.slice(0, this.itemCount),
      intercepts: intercepts.slice(0, this.itemCount),
      levels: this.levels.slice(),
    };
  }

  /** Decides on a move of degrees, or on a change that the caller has made to the state and undoes if refused. */
  private stands(positions: Int32Array, priorGain: number, ofAll = 0, ofOne = 0): boolean {
    const accepted = accepts(this.random, this.state.gain(positions, ofAll, ofOne) + priorGain);
    if (accepted) this.state.keep(positions, ofAll, ofOne);
    return accepted;
  }

  private drawStudents(): void {
    for (let student = 0; student < this.abilities.length; student++) this.drawStudent(student);
  }

  /**
   * Shrinks all degrees by e^−s as all slopes grow by e^s, which leaves every answer's likelihood as it is.
   * The prior of the n values of c and z, whose standardised squares add up to Q, changes by −n·s − Q·(e^−2s − 1) / 2.
   */
  private drawScale(): void {
    const { abilities, itemCount } = this;
    const { degrees, meanDegrees, slopes, exam } = this.state;
    const correlation = sigmoid(this.logitCorrelation);
    const loading = Math.sqrt(correlation);
    const ownCount = this.rasch ? 0 : degrees.length;
    let squares = dot(abilities, abilities);
    for (let cell = 0; cell < ownCount; cell++)
      squares +=
        (degrees[cell] - loading * abilities[Math.floor(cell / exam.skillCount)]) ** 2 / (1 - correlation);
    const count = abilities.length + ownCount;
    const density = (log: number): number =>
      logPrior(this.logSlope + log, PRIORS.logSlope) +
      sum(slopes.subarray(itemCount).map((slope) => logPrior(Math.log(slope) + log, PRIORS.labelLogSlope))) -
      count * log -
      (squares * Math.exp(-2 * log)) / 2;
    const move = step(this.random, 1 / Math.sqrt(2 * count));
    if (!accepts(this.random, density(move) - density(0))) return;
    this.logSlope += move;
    for (const values of [abilities, degrees, meanDegrees, slopes]) {
      const factor = Math.exp(values === slopes ? move : -move);
      for (let at = 0; at < values.length; at++) values[at] *= factor;
    }
  }

  /** Moves c with all the degrees, then each degree, then draws c given them. */
  private drawStudent(student: number): void {
    const { degrees, byStudent, byStudentSkill, exam } = this.state;
    const correlation = sigmoid(this.logitCorrelation);
    const loading = Math.sqrt(correlation);
    const own = 1 - correlation;
    const information = INFORMATION * Math.exp(2 * this.logSlope);
    const first = student * exam.skillCount;
    const end = first + exam.skillCount;
    const shift = step(this.random, 1 / Math.sqrt(1 + correlation * information * byStudent[student].length));
    if (this.stands(byStudent[student], -shift * (this.abilities[student] + shift / 2), loading * shift)) {
      this.abilities[student] += shift;
      for (let cell = first; cell < end; cell++) degrees[cell] += loading * shift;
    }
    if (this.rasch) return;

    let total = 0;
    for (let cell = first; cell < end; cell++) {
      const move = step(this.random, 1 / Math.sqrt(1 / own + information * byStudentSkill[cell].length));
      const priorGain = (-move * (degrees[cell] - loading * this.abilities[student] + move / 2)) / own;
      if (this.stands(byStudentSkill[cell], priorGain, 0, move)) degrees[cell] += move;
      total += degrees[cell];
    }
    const precision = 1 + (exam.skillCount * correlation) / own;
    this.abilities[student] = (loading * total) / own / precision + this.normal() / Math.sqrt(precision);
  }

  private levelOf(item: number): number {
    const skills = this.state.itemSkills[item];
    let total = 0;
    for (const skill of skills) total += this.levels[skill];
    return total / skills.length;
  }

  private drawItem(item: number, withSlope: boolean): void {
    const { slopes, intercepts, byItem } = this.state;
    const isLabel = item >= this.itemCount;
    const information = INFORMATION * byItem[item].length;
    const spread = isLabel ? PRIORS.labelSpread : Math.exp(this.logItemSpread);
    const move = step(this.random, 1 / Math.sqrt(information + spread ** -2));
    const priorGain = (-move * (intercepts[item] - this.levelOf(item) + move / 2)) / spread ** 2;
    intercepts[item] += move;
    if (!this.stands(byItem[item], priorGain)) intercepts[item] -= move;
    if (!withSlope) return;

    const prior = isLabel ? PRIORS.labelLogSlope : [this.logSlope, PRIORS.slopeSpread];
    const [slope, stretch] = [slopes[item], step(this.random, 1 / Math.sqrt(information + prior[1] ** -2))];
    slopes[item] *= Math.exp(stretch);
    if (
      !this.stands(byItem[item], logPrior(Math.log(slopes[item]), prior) - logPrior(Math.log(slope), prior))
    )
      slopes[item] = slope;
  }

  /** The class's level, each skill's and the items' spread about them, all given the intercepts. */
  private drawLevels(): void {
    const { levels, itemCount, normal } = this;
    const { itemSkills, intercepts } = this.state;
    const residuals = range(itemCount).map((item) => intercepts[item] - this.levelOf(item));
    const skillPrecision = this.rasch ? 1 / PRIORS.level[1] ** 2 : 1 / PRIORS.skillSpread ** 2;
    const classPrecision = levels.length * skillPrecision + PRIORS.level[1] ** -2;
    const classLevel = this.rasch
      ? 0
      : (sum(levels) * skillPrecision) / classPrecision + normal() / Math.sqrt(classPrecision);
    const itemPrecision = Math.exp(-2 * this.logItemSpread);
    for (const [skill, items] of this.itemsOfLevel.entries()) {
      const weightOf = (item: number): number => (this.rasch ? 1 : 1 / itemSkills[item].length);
      let [precision, pull] = [skillPrecision, skillPrecision * (classLevel - levels[skill])];
      for (const item of items) {
        precision += itemPrecision * weightOf(item) ** 2;
        pull += itemPrecision * weightOf(item) * residuals[item];
      }
      const move = pull / precision + normal() / Math.sqrt(precision);
      levels[skill] += move;
      for (const item of items) residuals[item] -= weightOf(item) * move;
    }
    if (this.rasch) levels.fill(levels[0]);
    const squares = sum(residuals.map((residual) => residual ** 2));
    const density = (log: number): number =>
      logPrior(log, PRIORS.logItemSpread) - itemCount * log - (squares * Math.exp(-2 * log)) / 2;
    const proposed = this.logItemSpread + step(this.random, 1 / Math.sqrt(2 * itemCount + 4));
    if (accepts(this.random, density(proposed) - density(this.logItemSpread))) this.logItemSpread = proposed;
  }

  /** One step on something that moves every response. `apply` makes the move and gives its gain in log prior. */
  private moveAll(name: string, apply: (move: number) => number): void {
    const stride = this.strides.get(name) ?? Math.min(0.6, 6 / Math.sqrt(this.state.all.length));
    const move = step(this.random, stride);
    const accepted = this.stands(this.state.all, apply(move));
    if (!accepted) apply(-move);
    if (this.isAdapting) this.strides.set(name, Math.min(1, stride * (accepted ? 1.2 : 0.88)));
  }

  private drawCommonSlope(): void {
    const slopes = this.state.slopes.subarray(0, this.itemCount);
    this.moveAll("slope", (move) => {
      for (let item = 0; item < slopes.length; item++) slopes[item] *= Math.exp(move);
      this.logSlope += move;
      return logPrior(this.logSlope, PRIORS.logSlope) - logPrior(this.logSlope - move, PRIORS.logSlope);
    });
    if (this.rasch) return;
    const [fromItems, fromPrior] = [slopes.length / PRIORS.slopeSpread ** 2, PRIORS.logSlope[1] ** -2];
    const centre =
      (fromItems * mean(slopes.map(Math.log)) + fromPrior * PRIORS.logSlope[0]) / (fromItems + fromPrior);
    this.logSlope = centre + this.normal() / Math.sqrt(fromItems + fromPrior);
  }

  /** With c and e held, which mixes where each student shows little. */
  private drawCorrelation(): void {
    const { degrees, meanDegrees, list, exam } = this.state;
    this.moveAll("correlation", (move) => {
      const [before, after] = [sigmoid(this.logitCorrelation), sigmoid(this.logitCorrelation + move)];
      const [from, to, stretch] = [
        Math.sqrt(before),
        Math.sqrt(after),
        Math.sqrt((1 - after) / (1 - before)),
      ];
      const lift = to - stretch * from;
      for (let cell = 0; cell < degrees.length; cell++)
        degrees[cell] = lift * this.abilities[Math.floor(cell / exam.skillCount)] + stretch * degrees[cell];
      for (let at = 0; at < meanDegrees.length; at++)
        meanDegrees[at] = lift * this.abilities[list.students[at]] + stretch * meanDegrees[at];
      this.logitCorrelation += move;
      return (
        logPrior(this.logitCorrelation, PRIORS.logitCorrelation) -
        logPrior(this.logitCorrelation - move, PRIORS.logitCorrelation)
      );
    });
  }

  private drawError(which: number): void {
    const { errors } = this.state;
    this.moveAll(`error ${which}`, (move) => {
      errors[which] += move;
      this.state.updateRates();
      // The two errors together stay under 1, so that a higher degree never does worse.
      if (errors[which] + errors[which ^ 1] >= 0) return Number.NEGATIVE_INFINITY;
      return (
        logPrior(errors[which], ERROR_PRIORS[which]) - logPrior(errors[which] - move, ERROR_PRIORS[which])
      );
    });
  }
}

const ERROR_PRIORS = [PRIORS.logitGuess, PRIORS.logitSlip, PRIORS.logitLabelError, PRIORS.logitLabelError];
