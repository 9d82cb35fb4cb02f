import { InputError } from "../../../../contracts/errors.ts";
import type { Notice } from "../../../../contracts/files.ts";
import { NOT_JUDGED } from "../../../../contracts/responses.ts";
import { type Random, randomIndex } from "../../../../numerics/random.ts";
import { clamp, range } from "../../../../numerics/statistics.ts";
import { counted } from "../../../../tables/names.ts";
import { type Exam, selectStudents } from "../../data/exam.ts";
import { classicalObstacle, stepSeconds } from "../../methods/classical/cost.ts";
import { runEm } from "../../methods/classical/em.ts";
import { withExpectation } from "../../methods/classical/expectation.ts";
import { fitClassical } from "../../methods/classical/fit.ts";
import type { ClassicalRule } from "../../methods/classical/rules.ts";
import { likelihoodOf, type Maximum } from "../../methods/classical/search.ts";
import { inSteps } from "../../methods/classical/sequential.ts";
import type { FitOptions, MethodFit } from "../../methods/method.ts";
import type { ProfileSpace } from "../../model/profiles.ts";
import type { Course } from "../course.ts";
import type { ClassDraw } from "../model/fit.ts";
import { joinedExam, latestPlaces } from "./exam.ts";

/** Only those who sat both quizzes show a transition. */
function pairedExam(course: Course): Exam {
  const [before, after] = course.sittings.map(({ students }) => new Set(students));
  return selectStudents(
    joinedExam(course),
    [...before].filter((student) => after.has(student)),
  );
}

/** Refuses a course that the rule cannot fit, and says what of it goes unused. */
export function checkTwoTimes(rule: ClassicalRule, course: Course, monotone: boolean): Notice[] {
  const refuse = (reason: string): never => {
    throw new InputError(
      "method-cannot-run",
      `${rule} cannot fit this course. ${reason} Leave out --method to use bayes.`,
    );
  };
  if (course.sittings.length !== 2)
    refuse(`It follows exactly two quizzes, and there are ${course.sittings.length}.`);
  const exam = pairedExam(course);
  if (exam.studentCount === 0) refuse("No student sat both quizzes.");
  const obstacle = classicalObstacle(rule, inSteps(exam).exam, monotone);
  if (obstacle) refuse(`Each skill counts once for each quiz that tests it. ${obstacle}`);
  const others = course.studentCount - exam.studentCount;
  const notices: Notice[] = [];
  if (others > 0) {
    const message = `${rule} is fitted to the ${counted(exam.studentCount, "student")} who sat both quizzes. The other ${others} get their results from that fit.`;
    notices.push({ code: "students-not-paired", message });
  }
  if (course.labels.some((label) => label !== NOT_JUDGED))
    notices.push({
      code: "labels-not-used",
      message: `${rule} goes by the answers alone, so the labels play no part.`,
    });
  return notices;
}

export interface TwoTimesFit extends MethodFit {
  readonly estimate: ClassDraw;
  readonly resampled: readonly ClassDraw[];
}

/** The transition model for two times, with every item free at each: the classical fit of the joined exam. */
export async function fitTwoTimes(
  rule: ClassicalRule,
  course: Course,
  options: Pick<FitOptions, "random" | "monotone">,
): Promise<TwoTimesFit> {
  const exam = pairedExam(course);
  const fitted = await fitClassical(rule, exam, { ...options, thorough: true });
  const maximum = fitted.maximum as Maximum;
  const { population } = maximum.model;
  const shares = population.form === "listed" ? population.shares : [];
  const classDraw = (own: ArrayLike<number>): ClassDraw =>
    transitionsOf(course, maximum.family.index.space, own);
  return {
    ...fitted,
    fit: { ...fitted.fit, pairedStudents: exam.studentCount },
    estimate: classDraw(shares),
    resampled: (await bootstrap(options.random, maximum, shares)).map(classDraw),
  };
}

/** The bootstrap's budget, by `stepSeconds` and never by a clock. */
const SECONDS = 3;
const [MIN_RESAMPLES, MAX_RESAMPLES, CYCLES] = [40, 200, 12];
/** EM never refills a profile that is empty, so each refit starts with this share spread evenly. */
const SPREAD = 0.02;

/** The profiles' shares for resamples of the students, each refitted from the maximum. */
function bootstrap(
  random: Random,
  { family, exam, model }: Maximum,
  shares: readonly number[],
): Promise<Float64Array[]> {
  const start = Float64Array.from([
    ...model.chances.flat(),
    ...shares.map((share) => (1 - SPREAD) * share + SPREAD / shares.length),
  ]);
  const count = Math.floor(
    clamp(SECONDS / (3 * CYCLES * stepSeconds(family, exam)), MIN_RESAMPLES, MAX_RESAMPLES),
  );
  return withExpectation(family.index, async (expect) => {
    const refitted: Float64Array[] = [];
    while (refitted.length < count) {
      const rows = range(exam.studentCount).map(() => randomIndex(random, exam.studentCount));
      const likelihood = likelihoodOf(family, selectStudents(exam, rows), expect);
      const { parameters } = await runEm(likelihood, start, { maxCycles: CYCLES, tolerance: 0.01 });
      refitted.push(parameters.slice(family.index.cellCount));
    }
    return refitted;
  });
}

function transitionsOf(
  course: Course,
  { size, bits, skillCount }: ProfileSpace,
  shares: ArrayLike<number>,
): ClassDraw {
  const places = latestPlaces(course);
  const [mastered, gained, lost] = [0, 1, 2].map(() => new Float64Array(places.length));
  places.forEach((place, at) => {
    const before = at % 2 === 1 ? places[at - 1] : -1;
    for (let profile = 0; place >= 0 && profile < size; profile++) {
      const holds = bits[profile * skillCount + place];
      mastered[at] += holds * shares[profile];
      if (before >= 0 && holds !== bits[profile * skillCount + before])
        (holds ? gained : lost)[at] += shares[profile];
    }
  });
  return { mastered, gained, lost };
}
