import { randomBinomial, randomNormal } from "d3-random";
import { ResponseWriter } from "../../../contracts/response-writer.ts";
import { logit, sigmoid } from "../../../numerics/probability.ts";
import { type Random, randomIndex, shuffle, uniform } from "../../../numerics/random.ts";
import { mean, range } from "../../../numerics/statistics.ts";
import { type Course, firstQuizzes, type Sitting } from "../course/course.ts";
import { itemsBySkill } from "../data/qmatrix.ts";
import { weightedExam } from "../methods/bayes/evidence.ts";
import { DEFAULT_MASTERY_LEVEL } from "../settings.ts";

/** A term of short quizzes. */
export interface TermRecipe {
  readonly studentCount: number;
  readonly skillCount: number;
  readonly quizCount: number;
  readonly skillsPerQuiz: number;
  readonly itemsPerSkill: number;
  /** The share of the items that need a second of the quiz's skills. */
  readonly shared: number;
  readonly slipAndGuess: readonly [number, number];
  /** From one quiz to the next: the usual chance of learning a skill, and of forgetting one. */
  readonly learning: number;
  readonly forgetting: number;
  /** The chance that a student misses a quiz. */
  readonly absence: number;
  /** Skills are learned mostly just before the quizzes that test them. */
  readonly lessons?: boolean;
  /** Each quiz tests skills that are drawn at random. Otherwise the quizzes move through them in order. */
  readonly mixed?: boolean;
  /** The standard deviation, in logits, of the ability behind yes-or-no skills: 1 if absent. At 1.7 they correlate 0.5. */
  readonly abilitySpread?: number;
  /** Each skill is a prerequisite of the next. */
  readonly chain?: boolean;
  readonly points?: number;
  /** Every quiz sets the items of the first. Otherwise each has new ones. */
  readonly sameItems?: boolean;
  /** The last quiz's items are this many logits harder. */
  readonly harder?: number;
  /** Skills are normal abilities that start at this mean and drift upwards, with three-parameter logistic items. */
  readonly ability?: number;
}

export interface Term {
  readonly course: Course;
  /** Per cell: 1 for a master. */
  readonly truth: Uint8Array;
  /** What made it, where skills are yes or no. */
  readonly model?: YesOrNoTerm;
  /** Otherwise, per item, the chance of a right answer at an ability. */
  readonly curves?: readonly ((theta: number) => number)[];
}

interface YesOrNoTerm {
  /** Per item, the chance of a right answer without all its skills and with them. */
  readonly ends: readonly (readonly number[])[];
  /** The chance of holding a skill at a quiz, for a student of some ability who did or did not hold it before. */
  holds(skill: number, quiz: number, ability: number, held: boolean): number;
}

interface Plan extends Pick<Course, "skillCount" | "itemSkills" | "quizItems"> {
  /** Per item, how many logits harder it is. */
  readonly harder: readonly number[];
}

interface Learners extends Omit<Term, "course"> {
  chanceOf(student: number, quiz: number, item: number): number;
}

export function drawTerm(random: Random, recipe: TermRecipe): Term {
  const { studentCount, skillCount, points = 1, chain } = recipe;
  const plan = drawPlan(random, recipe);
  const { chanceOf, ...learners } = (recipe.ability === undefined ? yesOrNoLearners : continuousLearners)(
    random,
    plan,
    recipe,
  );
  const sittings = plan.quizItems.map((items, quiz): Sitting => {
    const students = range(studentCount).filter((student) => student === 0 || random() >= recipe.absence);
    const writer = new ResponseWriter(items.length, students.length);
    for (const student of students) {
      for (const [column, item] of items.entries())
        writer.add(column, randomBinomial.source(random)(points, chanceOf(student, quiz, item))() / points);
      writer.endStudent();
    }
    const exam = {
      skillCount,
      studentCount: students.length,
      responses: writer.finish(),
      labels: new Int8Array(),
      itemSkills: items.map((item) => plan.itemSkills[item]),
      points: items.map(() => points),
    };
    return { students, exam: weightedExam(exam, {}) };
  });
  const course = {
    skillCount,
    studentCount,
    sittings,
    itemSkills: plan.itemSkills,
    quizItems: plan.quizItems,
    ...(chain && { prerequisites: range(skillCount).map(range) }),
    spans: sittings.map(() => 1),
    labels: new Int8Array(learners.truth.length),
  };
  return { ...learners, course: { ...course, firstQuiz: firstQuizzes(course) } };
}

/** The quizzes move through the skills in order, twice over where there is time, so that neighbours overlap. */
function drawPlan(random: Random, recipe: TermRecipe): Plan {
  const { skillCount, quizCount, itemsPerSkill, shared, harder = 0 } = recipe;
  const width = Math.min(recipe.skillsPerQuiz, skillCount);
  const stride = Math.min(width, Math.ceil((2 * skillCount) / quizCount));
  const itemSkills: number[][] = [];
  const written = range(recipe.sameItems ? 1 : quizCount).map((quiz) => {
    const order = recipe.mixed ? shuffle(random, range(skillCount)) : range(skillCount);
    return range(width * itemsPerSkill).map((column) => {
      const second = width > 1 && random() < shared ? [column + 1 + randomIndex(random, width - 1)] : [];
      const skills = [column, ...second].map((at) => order[(quiz * stride + (at % width)) % skillCount]);
      return itemSkills.push(skills.sort((a, b) => a - b)) - 1;
    });
  });
  const quizItems = range(quizCount).map((quiz) => written[quiz % written.length]);
  const firstHarder = quizItems[quizCount - 1][0];
  return {
    skillCount,
    itemSkills,
    quizItems,
    harder: itemSkills.map((_, item) => (item >= firstHarder ? harder : 0)),
  };
}

function yesOrNoLearners(random: Random, plan: Plan, recipe: TermRecipe): Learners {
  const { studentCount, skillCount, quizCount, learning, forgetting, lessons, chain, slipAndGuess } = recipe;
  const normal = randomNormal.source(random)();
  const error = (): number => Math.max(1e-6, uniform(random, ...slipAndGuess));
  const ends = plan.harder.map((harder) => [error(), 1 - error()].map((end) => sigmoid(logit(end) - harder)));
  const starts = range(skillCount).map(() => uniform(random, -1.6, 0.4));
  const rates = range(skillCount).map(() => logit(learning) + uniform(random, -0.6, 0.6));
  const { abilitySpread = 1 } = recipe;
  const tested = plan.quizItems.map((items) => new Set(items.flatMap((item) => plan.itemSkills[item])));
  const holds: YesOrNoTerm["holds"] = (skill, quiz, ability, held) => {
    if (quiz === 0) return sigmoid(starts[skill] + abilitySpread * ability);
    const lesson = lessons ? (tested[quiz].has(skill) ? 1 : -2) : 0;
    return held ? 1 - forgetting : sigmoid(rates[skill] + lesson + 0.8 * abilitySpread * ability);
  };
  const truth = new Uint8Array(studentCount * skillCount * quizCount);
  for (let student = 0, cell = 0; student < studentCount; student++) {
    const ability = normal();
    for (const skill of range(skillCount)) {
      for (let quiz = 0; quiz < quizCount; quiz++, cell++) {
        const isReady = !chain || skill === 0 || truth[cell - quizCount] === 1;
        truth[cell] = Number(random() < holds(skill, quiz, ability, truth[cell - 1] === 1) && isReady);
      }
    }
  }
  const chanceOf: Learners["chanceOf"] = (student, quiz, item) =>
    ends[item][
      Number(plan.itemSkills[item].every((skill) => truth[(student * skillCount + skill) * quizCount + quiz]))
    ];
  return { truth, chanceOf, model: { ends, holds } };
}

/** A master's expected score on all the term's items of the skill is over the default level. */
function continuousLearners(random: Random, plan: Plan, recipe: TermRecipe): Learners {
  const { studentCount, skillCount, quizCount, learning, ability = 0 } = recipe;
  const normal = randomNormal.source(random)();
  const curves = plan.harder.map((harder) => {
    const [slope, difficulty, floor] = [
      uniform(random, 1, 2.4),
      0.8 * normal(),
      uniform(random, ...recipe.slipAndGuess),
    ];
    return (theta: number): number => floor + (1 - floor) * sigmoid(slope * (theta - difficulty) - harder);
  });
  const thetas = range(studentCount).flatMap(() => {
    const [common, pace] = [ability + Math.sqrt(0.5) * normal(), learning * (1 + 0.5 * normal())];
    return range(skillCount).flatMap(() => {
      const path = [common + Math.sqrt(0.5) * normal()];
      while (path.length < quizCount) path.push(path[path.length - 1] + pace + 0.2 * normal());
      return path;
    });
  });
  const items = itemsBySkill(plan);
  const truth = Uint8Array.from(thetas, (theta, cell) => {
    const scores = items[Math.floor(cell / quizCount) % skillCount].map((item) => curves[item](theta));
    return Number(mean(scores) > DEFAULT_MASTERY_LEVEL);
  });
  const chanceOf: Learners["chanceOf"] = (student, quiz, item) =>
    curves[item](
      mean(plan.itemSkills[item].map((skill) => thetas[(student * skillCount + skill) * quizCount + quiz])),
    );
  return { truth, chanceOf, curves };
}
