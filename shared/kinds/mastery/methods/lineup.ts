import { InputError } from "../../../contracts/errors.ts";
import { chooseMethods } from "../../../contracts/preparing.ts";
import { hasPartialCredit } from "../../../contracts/responses.ts";
import type { Preparation, SkippedMethod } from "../../../contracts/trainer.ts";
import { type Exam, labelledStudents } from "../data/exam.ts";
import { MAX_LISTED_SKILLS } from "../model/profiles.ts";
import type { MasterySettings } from "../settings.ts";
import { type Criterion, withTellingLabels } from "./held-out.ts";
import { METHOD_NAMES, methodNamed } from "./methods.ts";

export interface Lineup extends Pick<Preparation<never>, "methods" | "baselines" | "skipped"> {
  readonly criterion: Criterion;
}

/** With fewer, a comparison on labels is all noise. */
const MIN_LABELLED = 10;

/** Past either of these every fit is slow, so the default leaves out the methods that only serve as yardsticks. */
const CLASSROOM_ANSWERS = 200_000;
const CLASSROOM_SKILLS = 10;

/** Which methods a run trains, default first, and how it compares them. */
export function chooseLineup(exam: Exam, { methods: requested, monotone }: MasterySettings): Lineup {
  const labelled = labelledStudents(withTellingLabels(exam)).length;
  const isLarge =
    exam.studentCount * exam.itemSkills.length > CLASSROOM_ANSWERS || exam.skillCount > CLASSROOM_SKILLS;
  // A likelihood of marks weighed as several trials cannot be set beside one of right and wrong.
  const isComparable = (name: string, other: string): boolean =>
    labelled >= MIN_LABELLED ||
    !hasPartialCredit(exam.responses) ||
    methodNamed(name).weighsTrials === methodNamed(other).weighsTrials;
  // A likelihood cannot say whether a method's masters have mastered anything, so without labels the default has no rival.
  const isDefault = (name: string, at: number): boolean => {
    const { byDefault } = methodNamed(name);
    return (
      at === 0 ||
      (labelled >= MIN_LABELLED && (byDefault === "always" || (byDefault === "classroom" && !isLarge)))
    );
  };
  const wanted = requested ? chooseMethods(requested, METHOD_NAMES) : METHOD_NAMES.filter(isDefault);

  const skipped: SkippedMethod[] = [];
  const methods = wanted.filter((method) => {
    const reason = methodNamed(method).obstacle(exam, monotone);
    if (reason !== undefined) skipped.push({ method, reason });
    return reason === undefined;
  });
  if (methods.length === 0) {
    const [{ method, reason }] = skipped;
    throw new InputError(
      "method-cannot-run",
      `${method} cannot run. ${reason} The default method, bayes, can.`,
    );
  }
  const modelled =
    exam.skillCount <= MAX_LISTED_SKILLS && methods.every((name) => methodNamed(name).modelsAnswers);
  const baselines = methods.filter((name) => methodNamed(name).baseline || !isComparable(name, methods[0]));
  return {
    methods,
    baselines,
    skipped,
    criterion: modelled && labelled < MIN_LABELLED ? "answers" : "labels",
  };
}

/** A method that learns from labels alone gets them as they are when it is asked for, and is judged by its model. */
export function needsLabels(exam: Exam, { methods = [], monotone }: MasterySettings): boolean {
  const unlabelled = { ...exam, labels: new Int8Array(exam.labels.length) };
  return chooseMethods(methods, METHOD_NAMES)
    .map(methodNamed)
    .some(
      ({ obstacle, modelsAnswers }) =>
        !modelsAnswers && obstacle(unlabelled, monotone) !== obstacle(exam, monotone),
    );
}
