import type { Syllabus } from "../../course.ts";
import type { DegreeDraw } from "./model.ts";
import type { Belief, Normal } from "./walk.ts";

/** An item that is set again is this near to being the same item. */
const ITEM_DRIFT = 0.15;

/** One term of the regression, with what a unit of it adds to each setting that it bears on. */
export interface Effect {
  value: number;
  readonly settings: Int32Array;
  readonly loads: Float64Array;
}

/**
 * The settings' locations, against what the regression in `growth.ts` expects of them: of a new item its location,
 * and of one that is set again the change in it.
 */
export class Locations {
  /** The standard deviation of new items. */
  spread = 0.8;
  /** Per setting: those of the same item before and after it, or −1, and what the regression leaves of it. */
  readonly before: Int32Array;
  private readonly after: Int32Array;
  readonly residuals: Float64Array;
  /** Per quiz: its first setting, and its settings of new items. */
  private readonly firstSettings: number[] = [];
  readonly fresh: number[][];

  constructor(
    { quizItems, itemSkills }: Syllabus,
    private readonly draw: DegreeDraw,
  ) {
    const settings = quizItems.flatMap((items, quiz) => items.map((item) => ({ item, quiz })));
    const latest = itemSkills.map(() => -1);
    [this.before, this.after] = [0, 1].map(() => new Int32Array(settings.length).fill(-1));
    this.fresh = quizItems.map(() => []);
    settings.forEach(({ item, quiz }, setting) => {
      this.firstSettings[quiz] ??= setting;
      this.before[setting] = latest[item];
      if (latest[item] < 0) this.fresh[quiz].push(setting);
      else this.after[latest[item]] = setting;
      latest[item] = setting;
    });
    this.residuals = Float64Array.from(
      this.before,
      (before, at) => draw.locations[at] - (draw.locations[before] ?? 0),
    );
  }

  /** What moving a setting's location would add to the log of its prior. */
  gainOfMoving(setting: number, shift: number): number {
    const after = this.after[setting];
    const gain = -shift * (this.residuals[setting] + shift / 2) * this.precisionOf(setting);
    return after < 0 ? gain : gain + shift * (this.residuals[after] - shift / 2) * this.precisionOf(after);
  }

  /** The precision of that prior. */
  holdOn(setting: number): number {
    return this.precisionOf(setting) + (this.after[setting] < 0 ? 0 : ITEM_DRIFT ** -2);
  }

  move(setting: number, shift: number): void {
    this.draw.locations[setting] += shift;
    this.residuals[setting] += shift;
    if (this.after[setting] >= 0) this.residuals[this.after[setting]] -= shift;
  }

  /** Draws how much to add to every location from this quiz on, given also what the students say of that amount. */
  lift(normal: Normal, quiz: number, students: Belief): number {
    const first = this.firstSettings[quiz];
    let { pull, precision } = students;
    for (let setting = first; setting < this.residuals.length; setting++) {
      if (this.before[setting] >= first) continue;
      pull -= this.precisionOf(setting) * this.residuals[setting];
      precision += this.precisionOf(setting);
    }
    const shift = pull / precision + normal() / Math.sqrt(precision);
    for (let setting = first; setting < this.residuals.length; setting++) this.move(setting, shift);
    return shift;
  }

  /** The effect of moving several together. It bears on every setting. */
  combined<Part extends Effect>(parts: readonly Part[], amountOf: (part: Part) => number): Effect {
    const loads = new Float64Array(this.residuals.length);
    for (const part of parts) {
      const amount = amountOf(part);
      for (let at = 0; at < part.loads.length; at++) loads[part.settings[at]] += amount * part.loads[at];
    }
    return { value: 0, settings: Int32Array.from(loads.keys()), loads };
  }

  /** What the locations say of an amount that is added to an effect. */
  fitOf({ settings, loads }: Effect): Belief {
    let [pull, precision] = [0, 0];
    for (let at = 0; at < loads.length; at++) {
      const weight = loads[at] * this.precisionOf(settings[at]);
      pull += weight * this.residuals[settings[at]];
      precision += weight * loads[at];
    }
    return { pull, precision };
  }

  add(effect: Effect, shift: number): void {
    effect.value += shift;
    for (let at = 0; at < effect.loads.length; at++)
      this.residuals[effect.settings[at]] -= shift * effect.loads[at];
  }

  private precisionOf(setting: number): number {
    return this.before[setting] < 0 ? 1 / (this.spread * this.spread) : ITEM_DRIFT ** -2;
  }
}
