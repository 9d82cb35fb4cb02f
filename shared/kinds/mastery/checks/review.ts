import { quoteList } from "../../../contracts/errors.ts";
import type { Responses } from "../../../contracts/responses.ts";
import type { Review } from "../../../contracts/trainer.ts";
import type { Random } from "../../../numerics/random.ts";
import { mean, range } from "../../../numerics/statistics.ts";
import { counted } from "../../../tables/names.ts";
import type { BinaryExam } from "../data/exam.ts";
import { directPrerequisites } from "../data/qmatrix.ts";
import type { MethodFit } from "../methods/method.ts";
import type { Diagnoses } from "../model/diagnosis.ts";
import { checkProfiles, checkSkills } from "./accuracy.ts";
import { figure, type MasteryChecks } from "./checks.ts";
import { checkGroups, groupsOf } from "./groups.ts";
import { checkItems } from "./items.ts";
import { checkLabels } from "./labels.ts";
import { MIN_DIF_STUDENTS, reviewLikelihood } from "./likelihood/review.ts";
import { noticesOf } from "./notices.ts";
import { isInDegrees, isOverfitted, ownOpinion, secondOpinion } from "./opinion.ts";
import { checkPrerequisites, MAX_PAIRS } from "./prerequisites.ts";
import { checkResiduals, MAX_PAIRED_ITEMS } from "./residuals.ts";
import { saturatedFit } from "./saturated.ts";
import { checkStructure, MAX_COUNTED_SKILLS } from "./structure.ts";
import { checkStudents } from "./students.ts";
import { MAX_SKILLS_VALIDATED, suggestCorrections } from "./suggestions.ts";
import { tallyAnswers } from "./tally.ts";

export interface ModelUnderReview {
  readonly exam: BinaryExam;
  readonly responses: Responses;
  readonly ids: readonly string[];
  /** Per student; empty for none. */
  readonly groups?: readonly string[];
  readonly items: readonly string[];
  readonly skills: readonly string[];
  readonly fit: MethodFit;
  /** What the exported graph says of the exam's students. */
  readonly diagnoses: Diagnoses;
  /** The user named the method, so slow checks are wanted. */
  readonly thorough?: boolean;
  readonly random: Random;
}

/** What the checks rest on, which decides what they must say of themselves. */
interface Grounds {
  /** A network's response model only made its training students, and was never fitted to these answers. */
  readonly fitted: boolean;
  /** The tallied model is near enough to the answers to judge the Q-matrix by. */
  readonly validates: boolean;
  readonly talliedStudents: number;
  readonly judgedAgain: boolean;
  readonly inDegrees: boolean;
  readonly statedPairs: number;
}

/** Checks any method's fit: its calls through the diagnoses, and its items through its response model. */
export async function checkModel(review: ModelUnderReview): Promise<Review<MasteryChecks>> {
  const { exam, skills, fit, diagnoses, random } = review;
  const model = fit.responseModel;
  const own = { model, tally: await tallyAnswers(model, exam, diagnoses, random) };
  // A method with intervals of its own has weighed the rules, and its own uncertainty, itself.
  const tallied = fit.intervals ? own : await saturatedFit(own, exam, random);
  const fitted = diagnoses.logLikelihood !== undefined || fit.intervals !== undefined;
  const validates = fitted || model.population.form === "listed";
  const doubtful = !fitted || isOverfitted(exam.studentCount, fit.fit);
  const second = doubtful ? secondOpinion(exam, range(exam.studentCount), diagnoses, tallied) : undefined;
  const opinion = second ?? ownOpinion(diagnoses, own, fit);
  const groups = groupsOf(review.groups);
  const classical = fit.maximum && (await reviewLikelihood(fit.maximum, review, groups));
  const items = checkItems(exam, review, fit, tallied, random, classical?.intervals);
  const suggestions = validates
    ? suggestCorrections(exam, skills, items, tallied.tally, fit.requirementChances)
    : [];
  const students = checkStudents(review, fitted ? model : tallied.model, groups);
  const found = {
    studentCount: exam.studentCount,
    skills: checkSkills(exam, skills, diagnoses, opinion),
    profileAccuracy: figure(mean(opinion.confidence)),
    profiles: checkProfiles(opinion, model),
    items,
    residuals: checkResiduals(exam, review.items, model, own.tally, random),
    qMatrix: { ...checkStructure(exam, skills), suggestions },
    labels: checkLabels(exam, review, opinion, tallied, fit.labelDoubts),
    ...(classical && { classical: classical.checks }),
    ...(groups.length > 1 && {
      groups: checkGroups(groups, diagnoses, exam.skillCount, classical?.prevalences),
    }),
    ...(exam.prerequisites && { prerequisites: await checkPrerequisites(exam, skills, random) }),
    ...(validates && students.checks && { students: students.checks }),
  };
  const grounds = {
    fitted,
    validates,
    talliedStudents: tallied.tally.studentCount,
    judgedAgain: second !== undefined,
    inDegrees: isInDegrees(fit.fit),
    statedPairs: directPrerequisites(exam.prerequisites).length,
  };
  const checks = {
    ...found,
    omitted: omissions(found, grounds, { ...classical?.omitted, ...students.omitted }),
  };
  return { fit: { ...fit.fit, ...fitFigures(checks) }, checks, notices: noticesOf(checks, fit.fit, fitted) };
}

function fitFigures({ classical }: MasteryChecks): MethodFit["fit"] {
  const fit = classical?.absoluteFit;
  return fit ? { m2: fit.m2, m2Df: fit.df, rmsea2: fit.rmsea2 } : {};
}

function omissions(
  {
    studentCount,
    items,
    residuals,
    qMatrix,
    classical,
    groups = [],
    prerequisites = [],
  }: Omit<MasteryChecks, "omitted">,
  { fitted, validates, talliedStudents, judgedAgain, inDegrees, statedPairs }: Grounds,
  others: Readonly<Record<string, string | false>>,
): MasteryChecks["omitted"] {
  const crowded = items.filter(({ skills }) => skills.length > MAX_SKILLS_VALIDATED).map(({ item }) => item);
  const reasons = {
    Accuracy:
      judgedAgain &&
      "It is judged by a more cautious model, since this method misjudges itself on so few students.",
    "Chances and residuals": fitted
      ? inDegrees &&
        "They describe a model of yes-or-no skills. The results rest mainly on a model in which skills are a matter of degree, which fits these answers better."
      : "They describe the model that simulated this method's training students, not a fit to the answers.",
    "Intervals and suggestions":
      talliedStudents < studentCount &&
      `They rest on a random sample of ${counted(talliedStudents, "student")}.`,
    "Item pairs":
      residuals === null
        ? "No two items have varied answers from enough of the same students."
        : items.length > MAX_PAIRED_ITEMS &&
          `They are those among ${MAX_PAIRED_ITEMS} items chosen at random.`,
    "Separable profiles":
      qMatrix.separableProfiles === null && `They are counted for up to ${MAX_COUNTED_SKILLS} skills.`,
    Suggestions: !validates
      ? "With this many skills they need a model fitted to the answers, such as bayes."
      : crowded.length > 0 &&
        `None are made for items of over ${MAX_SKILLS_VALIDATED} skills: ${quoteList(crowded)}.`,
    Prerequisites:
      prerequisites.length < statedPairs &&
      `${prerequisites.length} of ${statedPairs} were tested. A test needs two simple items for each skill, and at most ${MAX_PAIRS} are made.`,
    DIF:
      groups.filter(({ students }) => students >= MIN_DIF_STUDENTS).length > 1 &&
      !classical &&
      "It is tested in a classical fit. Train with --method gdina to get it.",
    ...others,
  };
  return Object.entries(reasons).flatMap(([check, reason]) => (reason ? [{ check, reason }] : []));
}
