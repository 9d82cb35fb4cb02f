import type { Syllabus } from "../../course.ts";
import type { DegreeDraw } from "./model.ts";
import type { Normal, NormalLikelihood } from "./walk.ts";

/** An item that is set again is this near to being the same item. */
const ITEM_DRIFT = 0.15;

/** One term of the regression, with what a unit of it adds to each administration that it bears on. */
export interface Effect {
  value: number;
  readonly administrations: Int32Array;
  readonly loads: Float64Array;
}

/**
 * The administrations' locations, against what the regression in `growth.ts` expects of them: of a new item its location,
 * and of one that is set again the change in it.
 */
export class Locations {
  /** The standard deviation of new items. */
  spread = 0.8;
  /** Per administration: those of the same item before and after it, or −1, and what the regression leaves of it. */
  readonly before: Int32Array;
  private readonly after: Int32Array;
  readonly residuals: Float64Array;
  /** Per quiz: its first administration, and its administrations of new items. */
  private readonly firstAdministrations: number[] = [];
  readonly fresh: number[][];

  constructor(
    { quizItems, itemSkills }: Syllabus,
    private readonly draw: DegreeDraw,
  ) {
    const administrations = quizItems.flatMap((items, quiz) => items.map((item) => ({ item, quiz })));
    const latest = itemSkills.map(() => -1);
    [this.before, this.after] = [0, 1].map(() => new Int32Array(administrations.length).fill(-1));
    this.fresh = quizItems.map(() => []);
    administrations.forEach(({ item, quiz }, administration) => {
      this.firstAdministrations[quiz] ??= administration;
      this.before[administration] = latest[item];
      if (latest[item] < 0) this.fresh[quiz].push(administration);
      else this.after[latest[item]] = administration;
      latest[item] = administration;
    });
    this.residuals = Float64Array.from(
      this.before,
      (before, at) => draw.locations[at] - (draw.locations[before] ?? 0),
    );
  }

  /** What moving an administration's location would add to the log of its prior. */
  gainOfMoving(administration: number, shift: number): number {
    const after = this.after[administration];
    const gain = -shift * (this.residuals[administration] + shift / 2) * this.precisionOf(administration);
    return after < 0 ? gain : gain + shift * (this.residuals[after] - shift / 2) * this.precisionOf(after);
  }

  /** The precision of that prior. */
  priorPrecision(administration: number): number {
    return this.precisionOf(administration) + (this.after[administration] < 0 ? 0 : ITEM_DRIFT ** -2);
  }

  move(administration: number, shift: number): void {
    this.draw.locations[administration] += shift;
    this.residuals[administration] += shift;
    if (this.after[administration] >= 0) this.residuals[this.after[administration]] -= shift;
  }

  /** Draws how much to add to every location from this quiz on, given also what the students say of that amount. */
  lift(normal: Normal, quiz: number, students: NormalLikelihood): number {
    const first = this.firstAdministrations[quiz];
    let { pull, precision } = students;
    for (let administration = first; administration < this.residuals.length; administration++) {
      if (this.before[administration] >= first) continue;
      pull -= this.precisionOf(administration) * this.residuals[administration];
      precision += this.precisionOf(administration);
    }
    const shift = pull / precision + normal() / Math.sqrt(precision);
    for (let administration = first; administration < this.residuals.length; administration++)
      this.move(administration, shift);
    return shift;
  }

  /** The effect of moving several together. It bears on every administration. */
  combined<Part extends Effect>(parts: readonly Part[], amountOf: (part: Part) => number): Effect {
    const loads = new Float64Array(this.residuals.length);
    for (const part of parts) {
      const amount = amountOf(part);
      for (let at = 0; at < part.loads.length; at++)
        loads[part.administrations[at]] += amount * part.loads[at];
    }
    return { value: 0, administrations: Int32Array.from(loads.keys()), loads };
  }

  /** What the locations say of an amount that is added to an effect. */
  fitOf({ administrations, loads }: Effect): NormalLikelihood {
    let [pull, precision] = [0, 0];
    for (let at = 0; at < loads.length; at++) {
      const weight = loads[at] * this.precisionOf(administrations[at]);
      pull += weight * this.residuals[administrations[at]];
      precision += weight * loads[at];
    }
    return { pull, precision };
  }

  add(effect: Effect, shift: number): void {
    effect.value += shift;
    for (let at = 0; at < effect.loads.length; at++)
      this.residuals[effect.administrations[at]] -= shift * effect.loads[at];
  }

  private precisionOf(administration: number): number {
    return this.before[administration] < 0 ? 1 / (this.spread * this.spread) : ITEM_DRIFT ** -2;
  }
}
