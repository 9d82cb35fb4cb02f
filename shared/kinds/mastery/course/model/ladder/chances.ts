import { range } from "../../../../../numerics/statistics.ts";
import { directPrerequisites, itemsBySkill } from "../../../data/qmatrix.ts";
import type { Course } from "../../course.ts";
import {
  type Ages,
  agesOf,
  CONTEXTS,
  CREDITS,
  downChance,
  expectedByRung,
  fillMoves,
  itemChance,
  LACKING,
  type LadderDraw,
  masteredByRung,
  startChance,
  upChance,
} from "./model.ts";

/** The chances of every move and every answer under one draw, tabled once for the whole class. */
export class Chances {
  draw!: LadderDraw;
  /** Skills × quizzes × rungs. Empty for a skill without items. */
  expected: number[][][] = [];
  mastered: number[][][] = [];
  /** Skills × quizzes × contexts × rungs × rungs. At a skill's first quiz every row is its starting distribution. */
  readonly moves: Float64Array;
  /** Items × CREDITS. */
  readonly logRight: Float64Array;
  readonly logWrong: Float64Array;
  /** Per skill, among those that are followed and only directly. */
  readonly requires: number[][];
  readonly dependents: number[][];

  private readonly ages: Ages;
  private readonly skillItems: number[][];
  private readonly quizCount: number;

  constructor(
    readonly course: Course,
    readonly rungs: number,
    private readonly levels: readonly number[],
  ) {
    const { skillCount, firstQuiz, itemSkills, spans } = course;
    this.quizCount = spans.length;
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
  }

  use(draw: LadderDraw): void {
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

  tableAt(skill: number, quiz: number, context: number): number {
    return ((skill * this.quizCount + quiz) * CONTEXTS + context) * this.rungs * this.rungs;
  }
}
