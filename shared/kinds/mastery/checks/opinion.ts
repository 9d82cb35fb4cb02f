import type { BinaryExam } from "../data/exam.ts";
import type { MethodFit } from "../methods/method.ts";
import type { Diagnoses } from "../model/diagnosis.ts";
import { profilePosterior, skillMastery } from "../model/posterior.ts";
import { profileSpace } from "../model/profiles.ts";
import { type TalliedModel, temperedModel } from "./saturated.ts";

/** The live method's profiles, with some model's probabilities for them. */
export interface Opinion extends Diagnoses {
  /** Per listed profile, its share of the students judged. Absent for a network, whose skills are independent. */
  readonly shares?: Float64Array;
}

const MAX_JUDGED_AGAIN = 1000;
const MIN_STUDENTS_PER_PARAMETER = 3;
const PRIOR_ANSWERS = 30;

export function isOverfitted(studentCount: number, { parameters }: MethodFit["fit"]): boolean {
  return typeof parameters === "number" && studentCount < MIN_STUDENTS_PER_PARAMETER * parameters;
}

/** The method took skills as a matter of degree, so its yes-or-no response model only stands in for it. */
export function isInDegrees({ degreeWeight }: MethodFit["fit"]): boolean {
  return Number(degreeWeight) > 0.5;
}

export function ownOpinion(diagnoses: Diagnoses, { model, tally }: TalliedModel, fit: MethodFit): Opinion {
  if (fit.maximum && model.population.form === "listed")
    return { ...diagnoses, shares: Float64Array.from(model.population.shares) };
  // The tally describes the graph only if that is Bayes' rule on the same right and wrong answers.
  if (diagnoses.logLikelihood === undefined || fit.readsCredit) return diagnoses;
  return { ...diagnoses, shares: tally.students.map((count) => count / tally.studentCount) };
}

/**
 * In a small class a classical fit is far too sure of itself, and a network has learned the labels by
 * heart. So a tempered model of the answers judges these students again, where they are few and
 * profiles are listed.
 */
export function secondOpinion(
  { answers, itemSkills, skillCount }: BinaryExam,
  students: readonly number[],
  diagnoses: Diagnoses,
  tallied: TalliedModel,
): Opinion | undefined {
  if (students.length > MAX_JUDGED_AGAIN || tallied.model.population.form !== "listed") return undefined;
  const posteriorOf = profilePosterior(temperedModel(tallied, PRIOR_ANSWERS));
  const [mastery, confidence] = [diagnoses.mastery.slice(), diagnoses.confidence.slice()];
  const space = profileSpace(tallied.model);
  const shares = new Float64Array(space.size);
  for (const student of students) {
    const { probabilities } = posteriorOf(answers, student * itemSkills.length);
    mastery.set(skillMastery(probabilities, space), student * skillCount);
    confidence[student] = probabilities[space.indexOf(diagnoses.profile, student * skillCount)];
    for (let profile = 0; profile < shares.length; profile++)
      shares[profile] += probabilities[profile] / students.length;
  }
  return { profile: diagnoses.profile, mastery, confidence, shares };
}
