import { NOT_JUDGED } from "../../../../../contracts/responses.ts";
import { drawByLogWeight, type Random } from "../../../../../numerics/random.ts";
import { labelWeight } from "../../../model/rater.ts";
import { type Course, cellAt, type Evidence } from "../../course.ts";
import type { Chances } from "./chances.ts";
import { ABILITIES, ABILITY_LOG_PRIOR, CREDITS, creditFor, isUpper, LACKING } from "./model.ts";

/** Is given a skill and quizzes × rungs: the chances of each rung, given the student's other skills and ability. */
export type Visitor = (skill: number, marginals: Float64Array) => void;

/**
 * Every student's ability and rungs, and the Gibbs step that draws them under one draw of the class's parameters.
 * A skill's whole path is drawn at once, by forward filtering and backward sampling.
 */
export class Paths {
  /** Per cell. */
  readonly standing: Uint8Array;
  /** Per student, an index into ABILITIES. */
  readonly abilities: Uint8Array;
  readonly course: Course;
  readonly rungs: number;

  private readonly quizCount: number;
  /** Quizzes × rungs, for the path being drawn. */
  private readonly filtered: Float64Array;
  private readonly predicted: Float64Array;
  private readonly marginals: Float64Array;
  private readonly tables: Int32Array;
  private readonly weights: Float64Array;
  private readonly commands: Float64Array;

  constructor(
    readonly chances: Chances,
    readonly evidence: Evidence,
  ) {
    const { course, rungs } = chances;
    const { skillCount, spans } = course;
    [this.course, this.rungs] = [course, rungs];
    this.quizCount = spans.length;
    this.standing = new Uint8Array(course.labels.length).fill(rungs / 2);
    this.abilities = new Uint8Array(course.studentCount).fill(ABILITIES.indexOf(0));
    [this.filtered, this.predicted, this.marginals] = [0, 1, 2].map(
      () => new Float64Array(spans.length * rungs),
    );
    this.tables = new Int32Array(spans.length);
    this.commands = new Float64Array(skillCount);
    this.weights = new Float64Array(rungs);
  }

  drawStudent(random: Random, student: number, visit?: Visitor): void {
    const logWeights = ABILITY_LOG_PRIOR.slice();
    for (let skill = 0; skill < this.course.skillCount; skill++) {
      if (this.course.firstQuiz[skill] === this.quizCount) continue;
      this.filter(student, skill);
      if (visit) visit(skill, this.smooth(skill));
      this.sampleBackwards(random, student, skill);
    }
    for (let skill = 0; skill < this.course.skillCount; skill++)
      this.weighAbilities(student, skill, logWeights);
    this.abilities[student] = drawByLogWeight(random, logWeights);
  }

  /** The student's ability, and whether they lack one of the skill's prerequisites other than `apartFrom`. */
  contextOf(student: number, skill: number, quiz: number, apartFrom = -1): number {
    const requires = this.chances.requires[skill];
    for (let i = 0; i < requires.length; i++) {
      const rung = this.standing[cellAt(this.course, student, requires[i], quiz)];
      if (requires[i] !== apartFrom && !isUpper(rung, this.rungs)) return this.abilities[student] + LACKING;
    }
    return this.abilities[student];
  }

  /** An index into CREDITS, for an item and the cell of a student's first skill at some quiz. */
  creditAt(item: number, origin: number, conjunction = this.chances.draw.conjunction): number {
    const skills = this.course.itemSkills[item];
    const top = this.rungs - 1;
    if (skills.length === 1)
      return (this.standing[origin + skills[0] * this.quizCount] * (CREDITS.length - 1)) / top;
    for (let i = 0; i < skills.length; i++)
      this.commands[skills[i]] = this.standing[origin + skills[i] * this.quizCount] / top;
    return Math.round(creditFor(conjunction, skills, this.commands) * (CREDITS.length - 1));
  }

  responseFit(at: number, conjunction?: number): number {
    const { items, origins, right, wrong } = this.evidence;
    const entry = items[at] * CREDITS.length + this.creditAt(items[at], origins[at], conjunction);
    return right[at] * this.chances.logRight[entry] + wrong[at] * this.chances.logWrong[entry];
  }

  /** The chance of the step that a student's skill now takes into this quiz. */
  private stepChance(student: number, skill: number, quiz: number, context: number): number {
    const cell = cellAt(this.course, student, skill, quiz);
    const from = quiz > this.course.firstQuiz[skill] ? this.standing[cell - 1] : 0;
    return this.chances.moves[
      this.chances.tableAt(skill, quiz, context) + from * this.rungs + this.standing[cell]
    ];
  }

  /** Leaves in `weights` what a quiz's answers, its label and the skills that build on this one say of each rung. */
  private weighRungs(student: number, skill: number, quiz: number): void {
    const { rungs, weights, standing } = this;
    const { starts, byCell } = this.evidence;
    const cell = cellAt(this.course, student, skill, quiz);
    if (starts[cell] === starts[cell + 1]) for (let rung = 0; rung < rungs; rung++) weights[rung] = 1;
    else {
      let best = Number.NEGATIVE_INFINITY;
      for (let rung = 0; rung < rungs; rung++) {
        standing[cell] = rung;
        let fit = 0;
        for (let at = starts[cell]; at < starts[cell + 1]; at++) fit += this.responseFit(byCell[at]);
        weights[rung] = fit;
        best = Math.max(best, fit);
      }
      for (let rung = 0; rung < rungs; rung++) weights[rung] = Math.exp(weights[rung] - best);
    }
    const label = this.course.labels[cell];
    for (let rung = 0; label !== NOT_JUDGED && rung < rungs; rung++) {
      const share = this.chances.mastered[skill][quiz][rung];
      weights[rung] *=
        share * labelWeight(this.chances.draw.rater, label, 1) +
        (1 - share) * labelWeight(this.chances.draw.rater, label, 0);
    }
    for (const dependent of this.chances.dependents[skill]) {
      if (quiz < this.course.firstQuiz[dependent]) continue;
      const context = this.contextOf(student, dependent, quiz, skill);
      const held = this.stepChance(student, dependent, quiz, context);
      const lacked = this.stepChance(student, dependent, quiz, (context % LACKING) + LACKING);
      for (let rung = 0; rung < rungs; rung++) weights[rung] *= isUpper(rung, rungs) ? held : lacked;
    }
  }

  private filter(student: number, skill: number): void {
    const { rungs, filtered, predicted, weights } = this;
    const { moves } = this.chances;
    const first = this.course.firstQuiz[skill];
    for (let quiz = first, row = first * rungs; quiz < this.quizCount; quiz++, row += rungs) {
      const table = this.chances.tableAt(skill, quiz, this.contextOf(student, skill, quiz));
      this.tables[quiz] = table;
      this.weighRungs(student, skill, quiz);
      let total = 0;
      for (let to = 0; to < rungs; to++) {
        let chance = quiz === first ? moves[table + to] : 0;
        for (let from = 0; quiz > first && from < rungs; from++)
          chance += filtered[row - rungs + from] * moves[table + from * rungs + to];
        predicted[row + to] = chance;
        filtered[row + to] = chance * weights[to];
        total += chance * weights[to];
      }
      for (let to = 0; to < rungs; to++) filtered[row + to] /= total;
    }
  }

  private smooth(skill: number): Float64Array {
    const { rungs, filtered, predicted, marginals, weights } = this;
    const { moves } = this.chances;
    for (let at = filtered.length - rungs; at < filtered.length; at++) marginals[at] = filtered[at];
    for (let quiz = this.quizCount - 1; quiz > this.course.firstQuiz[skill]; quiz--) {
      const row = quiz * rungs;
      for (let to = 0; to < rungs; to++) weights[to] = marginals[row + to] / predicted[row + to];
      for (let from = 0; from < rungs; from++) {
        let onward = 0;
        for (let to = 0; to < rungs; to++)
          onward += moves[this.tables[quiz] + from * rungs + to] * weights[to];
        marginals[row - rungs + from] = filtered[row - rungs + from] * onward;
      }
    }
    return marginals;
  }

  private sampleBackwards(random: Random, student: number, skill: number): void {
    const { rungs, filtered, predicted, standing } = this;
    const { moves } = this.chances;
    const origin = cellAt(this.course, student, skill);
    for (let quiz = this.quizCount - 1, next = -1; quiz >= this.course.firstQuiz[skill]; quiz--) {
      let left = random() * (next < 0 ? 1 : predicted[(quiz + 1) * rungs + next]);
      let rung = 0;
      for (; rung < rungs - 1; rung++) {
        left -=
          filtered[quiz * rungs + rung] * (next < 0 ? 1 : moves[this.tables[quiz + 1] + rung * rungs + next]);
        if (left < 0) break;
      }
      standing[origin + quiz] = rung;
      next = rung;
    }
  }

  private weighAbilities(student: number, skill: number, logWeights: number[]): void {
    const { rungs, standing, tables } = this;
    const { moves } = this.chances;
    const first = this.course.firstQuiz[skill];
    const origin = cellAt(this.course, student, skill);
    for (let quiz = first; quiz < this.quizCount; quiz++) {
      const lowest = this.chances.tableAt(
        skill,
        quiz,
        this.contextOf(student, skill, quiz) - this.abilities[student],
      );
      tables[quiz] =
        lowest + (quiz > first ? standing[origin + quiz - 1] * rungs : 0) + standing[origin + quiz];
    }
    for (let ability = 0; ability < ABILITIES.length; ability++) {
      let chance = 1;
      for (let quiz = first; quiz < this.quizCount; quiz++) {
        chance *= moves[tables[quiz] + ability * rungs * rungs];
        if (chance > 1e-200) continue;
        logWeights[ability] += Math.log(chance);
        chance = 1;
      }
      logWeights[ability] += Math.log(chance);
    }
  }
}
