import type { OpenModel } from "../../../contracts/model.ts";
import { forEachResponse } from "../../../contracts/responses.ts";
import type { HeldOutScores, Preparation } from "../../../contracts/trainer.ts";
import { assignFolds, type Random } from "../../../numerics/random.ts";
import { mean, range } from "../../../numerics/statistics.ts";
import type { MasteryCard } from "../card.ts";
import { countLabels, type Exam, labelledStudents, selectStudents } from "../data/exam.ts";
import { sittingKey } from "../data/sittings.ts";
import { type Diagnoses, runDiagnoses } from "../model/diagnosis.ts";

/** What held-out students are scored on: their labels, or without those their answers. */
export type Criterion = "labels" | "answers";

export const JUDGING: Readonly<Record<Criterion, Pick<Preparation<never>, "measures" | "clearLead">>> = {
  labels: {
    measures: [
      { name: "agreement", description: "share of a held-out student's labels that the model agrees with" },
      { name: "profiles", description: "share of held-out students on whom it agrees with every label" },
    ],
    clearLead: { standardErrors: 2, least: 0.02 },
  },
  answers: {
    measures: [
      { name: "likelihood", description: "log-likelihood of held-out students' answers, per answer" },
    ],
    clearLead: { standardErrors: 2, least: 0.005 },
  },
};

const MIN_OF_EACH_LABEL = 3;

/**
 * The exam with only the labels that can tell methods apart. Where nearly all of a skill's labels are alike,
 * the method that agrees best is one that ignores the answers.
 */
export function withTellingLabels(exam: Exam): Exam {
  const isTelling = range(exam.skillCount).map(
    (skill) => Math.min(...Object.values(countLabels(exam, skill))) >= MIN_OF_EACH_LABEL,
  );
  return {
    ...exam,
    labels: exam.labels.map((label, cell) => (isTelling[cell % exam.skillCount] ? label : 0)),
  };
}

/** The exam as it is scored, and the students who can be. */
function scorablePart(exam: Exam, criterion: Criterion): { scored: Exam; scorable: number[] } {
  if (criterion === "answers") return { scored: exam, scorable: range(exam.studentCount) };
  const scored = withTellingLabels(exam);
  return { scored, scorable: labelledStudents(scored) };
}

export interface Split {
  readonly folds: number;
  /** Per student, the fold in which they are held out. A value past the last fold means never. */
  readonly foldOf: Uint8Array;
}

/** Every student is scored once however many folds there are, and five would take half as long again. */
const FOLDS = 3;
const NEVER = 255;

/** Past this many students, a single held-out part judges well enough and saves two fits per method. */
const MAX_CROSS_VALIDATED = 2000;

export const NO_SPLIT: Split = { folds: 0, foldOf: new Uint8Array() };

/** Splits by id, so that a student who sat the exam twice is on one side only. */
export function splitStudents(
  random: Random,
  exam: Exam,
  ids: readonly string[],
  criterion: Criterion,
): Split {
  const { scorable } = scorablePart(exam, criterion);
  const people = [...new Set(scorable.map((student) => ids[student]))];
  if (people.length < 2) return NO_SPLIT;
  const parts = Math.min(
    people.length,
    NEVER,
    Math.max(FOLDS, Math.ceil(people.length / MAX_CROSS_VALIDATED)),
  );
  const assigned = assignFolds(random, new Uint8Array(people.length), parts);
  const foldOfId = new Map(people.map((id, index) => [id, assigned[index]]));
  return {
    folds: exam.studentCount > MAX_CROSS_VALIDATED ? 1 : parts,
    foldOf: Uint8Array.from(ids, (id) => foldOfId.get(id) ?? NEVER),
  };
}

export function trainingPart(exam: Exam, { foldOf }: Split, fold: number | null): Exam {
  if (fold === null) return exam;
  return selectStudents(
    exam,
    range(exam.studentCount).filter((student) => foldOf[student] !== fold),
  );
}

export interface HeldOutData {
  readonly exam: Exam;
  readonly ids: readonly string[];
  readonly split: Split;
  readonly criterion: Criterion;
}

export async function scoreFold(
  { sessions, card }: OpenModel<MasteryCard>,
  data: HeldOutData,
  fold: number,
): Promise<HeldOutScores> {
  const { exam, ids, split, criterion } = data;
  const { scored, scorable } = scorablePart(exam, criterion);
  const students = scorable.filter((student) => split.foldOf[student] === fold);
  const heldOut = selectStudents(scored, students);
  const diagnoses = await runDiagnoses(sessions.model, heldOut.responses, exam.skillCount, card);
  return {
    units: students.map((student, row) => sittingKey(ids[student], heldOut.responses, row)),
    values: criterion === "labels" ? agreements(heldOut, diagnoses) : likelihoods(heldOut, diagnoses),
  };
}

function agreements(
  { labels, skillCount, studentCount }: Exam,
  { mastery }: Diagnoses,
): HeldOutScores["values"] {
  const agreement = range(studentCount).map((student) => {
    const judged = range(skillCount)
      .map((skill) => student * skillCount + skill)
      .filter((cell) => labels[cell] !== 0);
    if (judged.some((cell) => Number.isNaN(mastery[cell]))) return Number.NaN;
    return mean(judged.map((cell) => Number(mastery[cell] > 0.5 === labels[cell] > 0)));
  });
  return { agreement, profiles: agreement.map(Math.floor) };
}

function likelihoods({ responses }: Exam, { logLikelihood }: Diagnoses): HeldOutScores["values"] {
  if (!logLikelihood) throw new Error("The exported model gives no likelihood");
  const answered = range(responses.studentCount).fill(0);
  forEachResponse(responses, (student, _, { credit }) => credit >= 0 && answered[student]++);
  return { likelihood: answered.map((count, student) => logLikelihood[student] / count) };
}
