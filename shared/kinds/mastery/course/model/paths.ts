import { NOT_JUDGED } from "../../../../contracts/responses.ts";
import { drawByLogWeight, type Random } from "../../../../numerics/random.ts";
import { range } from "../../../../numerics/statistics.ts";
import { directPrerequisites } from "../../data/qmatrix.ts";
import { labelWeight } from "../../model/rater.ts";
import { type Ages, agesOf, type Course, cellAt, type Evidence, itemsBySkill } from "../course.ts";
import {
  ABILITIES,
  ABILITY_LOG_PRIOR,
  CONTEXTS,
  type CourseDraw,
  CREDITS,
  creditFor,
  downChance,
  expectedByRung,
  fillMoves,
  isUpper,
  itemChance,
  LACKING,
  masteredByRung,
  startChance,
  upChance,
} from "./ladder.ts";

/** Is given a skill and quizzes × rungs: the chances of each rung, given the student's other skills and ability. */
export type Witness = (skill: number, marginals: Float64Array) => void;

/**
 * Every student's ability and rungs, and the Gibbs step that draws them under one draw of the class's parameters.
 * A skill's whole path is drawn at once, by forward filtering and backward sampling.
 */
export class Paths {
  /** Per cell. */
  readonly standing: Uint8Array;
  /** Per student, an index into ABILITIES. */
  readonly abilities: Uint8Array;
  /** Skills × quizzes × rungs, under the draw in use. Empty for a skill without items. */
  expected: number[][][] = [];
  mastered: number[][][] = [];
  readonly ages: Ages;

  private draw!: CourseDraw;
  private readonly quizCount: number;
  private readonly skillItems: number[][];
  private readonly requires: number[][];
  private readonly dependents: number[][];
  /** Skills × quizzes × contexts × rungs × rungs. At a skill's first quiz every row is its starting distribution. */
  private readonly moves: Float64Array;
  /** Items × CREDITS. */
  private readonly logRight: Float64Array;
  private readonly logWrong: Float64Array;
  /** Quizzes × rungs, for the path being drawn. */
  private readonly filtered: Float64Array;
  private readonly predicted: Float64Array;
  private readonly marginals: Float64Array;
  private readonly tables: Int32Array;
  private readonly weights: Float64Array;
  private readonly commands: Float64Array;

  constructor(
    readonly course: Course,
    readonly evidence: Evidence,
    readonly rungs: number,
    private readonly levels: readonly number[],
  ) {
    const { skillCount, firstQuiz, itemSkills, spans } = course;
    this.quizCount = spans.length;
    this.standing = new Uint8Array(course.labels.length).fill(rungs / 2);
    this.abilities = new Uint8Array(course.studentCount).fill(ABILITIES.indexOf(0));
    this.ages = agesOf(course);
    this.skillItems = itemsBySkill(course);
    const isFollowed = (skill: number): boolean => firstQuiz[skill] < spans.length;
    const pairs = directPrerequisites(
      course.prerequisites?.map((all, skill) => (isFollowed(skill) ? all.filter(isFollowed) : [])),
    );
    this.requires = range(skillCount).map((skill) =>
      pairs.flatMap((pair) => (pair.skill === skill ? pair.requires : [])),
    );
    this.dependents = range(skillCount).map((skill) =>
      pairs.flatMap((pair) => (pair.requires === skill ? pair.skill : [])),
    );
    this.moves = new Float64Array(skillCount * spans.length * CONTEXTS * rungs ** 2);
    [this.logRight, this.logWrong] = [0, 1].map(() => new Float64Array(itemSkills.length * CREDITS.length));
    [this.filtered, this.predicted, this.marginals] = [0, 1, 2].map(
      () => new Float64Array(spans.length * rungs),
    );
    this.tables = new Int32Array(spans.length);
    this.commands = new Float64Array(skillCount);
    this.weights = new Float64Array(rungs);
  }

  use(draw: CourseDraw): void {
    const { course, rungs, moves, quizCount } = this;
    this.draw = draw;
    this.expected = this.skillItems.map((items, skill) => {
      const byAge = new Map<number, number[]>();
      return this.ages.ofSkills[skill].map((own) => {
        const age = draw.creep === 0 ? 0 : own;
        const later = (item: number): number => age - this.ages.ofItems[item];
        const scores = byAge.get(age) ?? (items.length > 0 ? expectedByRung(draw, rungs, items, later) : []);
        byAge.set(age, scores);
        return scores;
      });
    });
    this.mastered = this.expected.map((own, skill) =>
      own.map((scores) => masteredByRung(scores, this.levels[skill])),
    );
    course.itemSkills.forEach((skills, item) => {
      const [guess, top] = [itemChance(draw, item, 0), itemChance(draw, item, 1)];
      const stride = skills.length === 1 ? (CREDITS.length - 1) / (rungs - 1) : 1;
      for (let step = 0; step < CREDITS.length; step += stride) {
        const chance = guess + (top - guess) * CREDITS[step];
        this.logRight[item * CREDITS.length + step] = Math.log(chance);
        this.logWrong[item * CREDITS.length + step] = Math.log(1 - chance);
      }
    });
    const downs = course.spans.map((span) =>
      range(CONTEXTS).map((context) => downChance(draw, span, context)),
    );
    course.firstQuiz.forEach((first, skill) => {
      const contexts = range(this.requires[skill].length > 0 ? CONTEXTS : LACKING);
      for (let quiz = first; quiz < quizCount; quiz++) {
        const ups = contexts.map((context) =>
          upChance(draw, skill * quizCount + quiz, course.spans[quiz], context),
        );
        for (const context of contexts) {
          const table = this.tableAt(skill, quiz, context);
          if (quiz > first) fillMoves(moves, table, rungs, context, ups, downs[quiz]);
          else
            for (let to = 0; to < rungs; to++)
              moves[table + to] = startChance(draw, rungs, skill, context, to);
        }
      }
    });
  }

  drawStudent(random: Random, student: number, witness?: Witness): void {
    const logWeights = ABILITY_LOG_PRIOR.slice();
    for (let skill = 0; skill < this.course.skillCount; skill++) {
      if (this.course.firstQuiz[skill] === this.quizCount) continue;
      this.filter(student, skill);
      if (witness) witness(skill, this.smooth(skill));
      this.sampleBackwards(random, student, skill);
    }
    for (let skill = 0; skill < this.course.skillCount; skill++)
      this.weighAbilities(student, skill, logWeights);
    this.abilities[student] = drawByLogWeight(random, logWeights);
  }

  /** The student's ability, and whether they lack one of the skill's prerequisites other than `apartFrom`. */
  contextOf(student: number, skill: number, quiz: number, apartFrom = -1): number {
    const requires = this.requires[skill];
    for (let i = 0; i < requires.length; i++) {
      const rung = this.standing[cellAt(this.course, student, requires[i], quiz)];
      if (requires[i] !== apartFrom && !isUpper(rung, this.rungs)) return this.abilities[student] + LACKING;
    }
    return this.abilities[student];
  }

  /** An index into CREDITS, for an item and the cell of a student's first skill at some quiz. */
  creditAt(item: number, origin: number, conjunction = this.draw.conjunction): number {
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
    return right[at] * this.logRight[entry] + wrong[at] * this.logWrong[entry];
  }

  private tableAt(skill: number, quiz: number, context: number): number {
    return ((skill * this.quizCount + quiz) * CONTEXTS + context) * this.rungs * this.rungs;
  }

  /** The chance of the step that a student's skill now takes into this quiz. */
  private stepChance(student: number, skill: number, quiz: number, context: number): number {
    const cell = cellAt(this.course, student, skill, quiz);
    const from = quiz > this.course.firstQuiz[skill] ? this.standing[cell - 1] : 0;
    return this.moves[this.tableAt(skill, quiz, context) + from * this.rungs + this.standing[cell]];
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
      const share = this.mastered[skill][quiz][rung];
      weights[rung] *=
        share * labelWeight(this.draw.rater, label, 1) + (1 - share) * labelWeight(this.draw.rater, label, 0);
    }
    for (const dependent of this.dependents[skill]) {
      if (quiz < this.course.firstQuiz[dependent]) continue;
      const context = this.contextOf(student, dependent, quiz, skill);
      const held = this.stepChance(student, dependent, quiz, context);
      const lacked = this.stepChance(student, dependent, quiz, (context % LACKING) + LACKING);
      for (let rung = 0; rung < rungs; rung++) weights[rung] *= isUpper(rung, rungs) ? held : lacked;
    }
  }

  private filter(student: number, skill: number): void {
    const { rungs, moves, filtered, predicted, weights } = this;
    const first = this.course.firstQuiz[skill];
    for (let quiz = first, row = first * rungs; quiz < this.quizCount; quiz++, row += rungs) {
      const table = this.tableAt(skill, quiz, this.contextOf(student, skill, quiz));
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
    const { rungs, moves, filtered, predicted, marginals, weights } = this;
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
    const { rungs, moves, filtered, predicted, standing } = this;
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
    const { rungs, moves, standing, tables } = this;
    const first = this.course.firstQuiz[skill];
    const origin = cellAt(this.course, student, skill);
    for (let quiz = first; quiz < this.quizCount; quiz++) {
      const lowest = this.tableAt(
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
