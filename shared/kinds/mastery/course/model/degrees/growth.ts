import { randomNormal } from "d3-random";
import type { Random } from "../../../../../numerics/random.ts";
import { dot, range, sum } from "../../../../../numerics/statistics.ts";
import { accepts, logNormal, step } from "../../../methods/bayes/sampling.ts";
import type { Course } from "../../course.ts";
import { drawEffect, drawQuizEasiness } from "../effects.ts";
import type { Effect, Locations } from "./locations.ts";
import { type DegreeDraw, termShares } from "./model.ts";
import type { Normal } from "./walk.ts";

/** Normal priors in logits, as a centre and a standard deviation. Growth is over a whole term. */
const PRIORS = {
  level: [0, 2],
  growth: [1, 1.3],
  /** What a skill gains or loses while no quiz tests it, beyond what lingers of that growth. */
  idleGrowth: [0, 1.5],
} as const;
/** A skill that is no longer tested is soon no longer taught: the share of the growth that it keeps, after some spans. */
const lingering = (spans: number): number => 0.8 * 0.5 ** spans;
/** Log-normal priors on spreads: of skills about the class's level, of a skill's growth about the trend, and of items. */
const SPREADS = { skill: [-0.6, 0.6], step: [-0.7, 0.8], item: [-0.2, 0.6] } as const;
const ROUNDS = 2;

/**
 * Tells the class's growth from the items' easiness, by a normal regression of the administrations' locations. A new item
 * lies about the class's level plus its quiz's easiness, and one that is set again moves with the level. With Δ the
 * share of the term between two quizzes:
 *
 *   level_k,first = level + skill_k,    level_kt − level_k,t−1 = (growth + step_kt) · Δ,    step_kt ~ N(0, σ² / Δ).
 */
export class Growth {
  readonly quizEasiness: number[];
  private readonly spreads = { skill: 0.55, step: 0.5, item: 0.8 };
  private readonly normal: Normal;
  private readonly shares: number[];
  private readonly common: Record<keyof typeof PRIORS, Effect>;
  private readonly skills: Effect[];
  /** Per skill, for each quiz after its first. A step's value is step_kt · Δ. */
  private readonly steps: (Effect & { skill: number; quiz: number; pace: number; idle: number })[];
  /** The mean growth behind a new item. The level is taken at that time, so that the two are drawn apart. */
  private readonly midTerm: number;

  constructor(
    private readonly random: Random,
    course: Course,
    private readonly draw: DegreeDraw,
    private readonly locations: Locations,
  ) {
    const { quizItems, itemSkills, firstQuiz } = course;
    this.normal = randomNormal.source(random)();
    this.shares = termShares(course);
    this.quizEasiness = quizItems.map(() => 0);
    const administrations = quizItems.flatMap((items, quiz) => items.map((item) => ({ item, quiz })));
    const ofSkill = firstQuiz.map((_, skill) =>
      range(administrations.length).filter((at) => itemSkills[administrations[at].item].includes(skill)),
    );
    const riseAt = (skill: number, quiz: number): Effect => {
      const own = ofSkill[skill].filter(
        (at) =>
          administrations[at].quiz >= quiz && (administrations[this.locations.before[at]]?.quiz ?? -1) < quiz,
      );
      const loads = Float64Array.from(own, (at) => 1 / itemSkills[administrations[at].item].length);
      return { value: 0, administrations: Int32Array.from(own), loads };
    };
    this.skills = firstQuiz.map((_, skill) => riseAt(skill, 0));
    this.steps = firstQuiz.flatMap((first, skill) => {
      let idleFor = 0;
      return range(quizItems.length)
        .slice(first + 1)
        .map((quiz) => {
          const isTested = quizItems[quiz].some((item) => itemSkills[item].includes(skill));
          const share = this.shares[quiz];
          const rates = isTested
            ? { pace: share, idle: 0 }
            : { pace: lingering(idleFor) * share, idle: share };
          idleFor = isTested ? 0 : idleFor + course.spans[quiz];
          return { ...riseAt(skill, quiz), skill, quiz, ...rates };
        });
    });
    const [level, growth] = [
      this.locations.combined(this.skills, () => 1),
      this.locations.combined(this.steps, ({ pace }) => pace),
    ];
    this.midTerm = dot(level.loads, growth.loads) / sum(level.loads);
    growth.loads.set(growth.loads.map((load, at) => load - this.midTerm * level.loads[at]));
    this.common = { level, growth, idleGrowth: this.locations.combined(this.steps, ({ idle }) => idle) };
  }

  sweep(): void {
    for (const _ of range(ROUNDS)) {
      for (const name of ["level", "growth", "idleGrowth"] as const)
        this.drawEffect(this.common[name], PRIORS[name][0], PRIORS[name][1]);
      for (const skill of this.skills) this.drawEffect(skill, 0, this.spreads.skill);
      for (const each of this.steps)
        this.drawEffect(each, 0, this.spreads.step * Math.sqrt(this.shares[each.quiz]));
      this.drawQuizzes();
      this.redrawSplit();
      this.drawSpreads();
    }
    const { level, growth, idleGrowth } = this.common;
    const quizCount = this.shares.length;
    const { levels } = this.draw;
    this.skills.forEach(({ value }, skill) => {
      levels.fill(
        level.value - this.midTerm * growth.value + value,
        skill * quizCount,
        (skill + 1) * quizCount,
      );
    });
    for (const { skill, quiz, value, pace, idle } of this.steps) {
      const at = skill * quizCount + quiz;
      levels[at] = levels[at - 1] + pace * growth.value + idle * idleGrowth.value + value;
    }
  }

  private drawEffect(effect: Effect, centre: number, spread: number): void {
    const { pull, precision } = this.locations.fitOf(effect);
    const variance = 1 / (precision + 1 / (spread * spread));
    this.locations.add(
      effect,
      variance * (pull + (centre - effect.value) / (spread * spread)) + Math.sqrt(variance) * this.normal(),
    );
  }

  private drawQuizzes(): void {
    this.locations.fresh.forEach((administrations, quiz) => {
      const offsets = administrations.map(
        (administration) => this.locations.residuals[administration] + this.quizEasiness[quiz],
      );
      this.quizEasiness[quiz] = drawQuizEasiness(
        this.random,
        offsets,
        this.spreads.item,
        quiz / this.locations.fresh.length,
      );
      for (const [at, administration] of administrations.entries())
        this.locations.residuals[administration] = offsets[at] - this.quizEasiness[quiz];
    });
  }

  /** Many items fix only the sum of a common effect and a skill's own, so that is shared out between them afresh. */
  private redrawSplit(): void {
    const { level, growth } = this.common;
    const { skills, steps, spreads, midTerm } = this;
    const values = skills.map(({ value }) => level.value + value);
    level.value = drawEffect(this.random, PRIORS.level, values, spreads.skill);
    for (const [skill, value] of values.entries()) skills[skill].value = value - level.value;

    let precision = PRIORS.growth[1] ** -2 + (midTerm / PRIORS.level[1]) ** 2;
    let pull =
      (PRIORS.growth[0] - growth.value) / PRIORS.growth[1] ** 2 +
      (midTerm * (PRIORS.level[0] - level.value)) / PRIORS.level[1] ** 2;
    for (const { quiz, value, pace } of steps) {
      const weight = pace / (this.shares[quiz] * spreads.step ** 2);
      precision += weight * pace;
      pull += weight * value;
    }
    const shift = pull / precision + this.normal() / Math.sqrt(precision);
    growth.value += shift;
    level.value += midTerm * shift;
    for (const each of steps) each.value -= each.pace * shift;
  }

  private drawSpreads(): void {
    const { random, spreads, steps } = this;
    const values = {
      skill: this.skills.map(({ value }) => value),
      step: steps.map(({ value, quiz }) => value / Math.sqrt(this.shares[quiz])),
      item: this.locations.fresh.flat().map((administration) => this.locations.residuals[administration]),
    };
    const priorGain = (name: keyof typeof SPREADS, factor: number): number =>
      logNormal(Math.log(spreads[name] * factor), SPREADS[name][0], SPREADS[name][1]) -
      logNormal(Math.log(spreads[name]), SPREADS[name][0], SPREADS[name][1]);
    for (const name of ["skill", "step", "item"] as const) {
      const { length } = values[name];
      const factor = Math.exp(step(random, 1 / Math.sqrt(2 * length + 2)));
      const squares = dot(values[name], values[name]) / spreads[name] ** 2;
      const gain = (squares * (1 - factor ** -2)) / 2 - length * Math.log(factor);
      if (accepts(random, gain + priorGain(name, factor))) spreads[name] *= factor;
    }
    this.locations.spread = spreads.item;
    // The items say little of any one step, so their spread would hardly move unless they all stretched with it.
    const all = this.locations.combined(steps, ({ value }) => value);
    const { pull, precision } = this.locations.fitOf(all);
    const more = Math.expm1(step(random, 0.3));
    if (!accepts(random, more * (pull - (precision * more) / 2) + priorGain("step", 1 + more))) return;
    this.locations.add(all, more);
    spreads.step *= 1 + more;
    for (const each of steps) each.value *= 1 + more;
  }
}
