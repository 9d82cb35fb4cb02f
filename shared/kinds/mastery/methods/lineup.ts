import { InputError } from "../../../contracts/errors.ts";
import { chooseMethods } from "../../../contracts/preparing.ts";
import type { Preparation, SkippedMethod } from "../../../contracts/trainer.ts";
import { type Exam, labelledStudents } from "../data/exam.ts";
import { MAX_LISTED_SKILLS } from "../model/profiles.ts";
import type { MasterySettings } from "../settings.ts";
import { type Criterion, withTellingLabels } from "./held-out.ts";
import { METHOD_NAMES, type MethodName, methodNamed } from "./methods.ts";

export interface Lineup extends Pick<Preparation<never>, "methods" | "baselines" | "skipped"> {
  readonly criterion: Criterion;
}

/** With fewer, a comparison on labels is all noise. */
const MIN_LABELLED = 10;

/** Past either of these every fit is slow, so the default leaves out the methods that only serve as yardsticks. */
const CLASSROOM_ANSWERS = 200_000;
const CLASSROOM_SKILLS = 10;

const CLASSROOM_DEFAULTS: Readonly<Record<Criterion, readonly MethodName[]>> = {
  labels: ["bayes", "sdcm-da-nn", "sdcm-da-svm", "bi-qnn", "gdina", "labels-only-nn", "labels-only-svm"],
  answers: ["bayes", "gdina", "dina", "dino", "acdm"],
};

const LEAN_DEFAULTS: Readonly<Record<Criterion, readonly MethodName[]>> = {
  labels: ["bayes", "sdcm-da-nn", "gdina"],
  answers: ["bayes", "gdina"],
};

/** Which methods a run trains, default first, and how it compares them. */
export function chooseLineup(exam: Exam, { methods: requested, monotone }: MasterySettings): Lineup {
  const labelled = labelledStudents(withTellingLabels(exam)).length;
  const isLarge = exam.answers.length > CLASSROOM_ANSWERS || exam.skillCount > CLASSROOM_SKILLS;
  const defaults = isLarge ? LEAN_DEFAULTS : CLASSROOM_DEFAULTS;
  const wanted = requested
    ? chooseMethods(requested, METHOD_NAMES)
    : defaults[labelled < MIN_LABELLED ? "answers" : "labels"];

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
  const baselines = methods.filter((name) => name.startsWith("labels-only"));
  return {
    methods,
    baselines,
    skipped,
    criterion: modelled && labelled < MIN_LABELLED ? "answers" : "labels",
  };
}
