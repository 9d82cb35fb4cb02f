import type { OpenModel } from "../../../contracts/model.ts";
import { forEachResponse, hasPartialCredit } from "../../../contracts/responses.ts";
import type { HeldOutScores, Measure, Preparation } from "../../../contracts/trainer.ts";
import { assignFolds, type Random } from "../../../numerics/random.ts";
import { mean, range } from "../../../numerics/statistics.ts";
import type { MasteryCard } from "../card.ts";
import { contradictedSkills } from "../data/contradicted-labels.ts";
import { countLabels, type Exam, hasLabels, labelledStudents, selectStudents } from "../data/exam.ts";
import { sittingKey } from "../data/sittings.ts";
import { type Diagnoses, runDiagnoses } from "../model/diagnosis.ts";

/** What held-out students are scored on: their labels, or without those their answers. */
export type Criterion = "labels" | "answers";

const LIKELIHOOD = {
  name: "likelihood",
  description: "log-likelihood of held-out students' answers, per answer",
};

/** A few labels cannot show that a model has got worse, and stale ones reward it, so the answers are asked too. */
const GUARDS: readonly Measure[] = [
  {
    name: "consistency",
    description:
      "share of a held-out student's skills whose call is not contradicted by a very high or low score",
    tolerance: 0.05,
  },
  { ...LIKELIHOOD, tolerance: 0.02 },
];

export const JUDGING: Readonly<Record<Criterion, Pick<Preparation<never>, "measures" | "clearLead">>> = {
  labels: {
    measures: [
      { name: "agreement", description: "share of a held-out student's labels that the model agrees with" },
      { name: "profiles", description: "share of held-out students on whom it agrees with every label" },
      ...GUARDS,
    ],
    clearLead: { standardErrors: 2, least: 0.02 },
  },
  answers: {
    measures: [LIKELIHOOD],
    clearLead: { standardErrors: 2, least: 0.005 },
  },
};

const MIN_OF_EACH_LABEL = 3;

/**
 * The exam with only the labels that can tell methods apart. Where nearly all of a skill's labels are alike,
 * the method that agrees best is one that ignores the answers, and where the answers contradict them it is one
 * that reads the answers wrongly.
 */
export function withTellingLabels(exam: Exam): Exam {
  if (!hasLabels(exam)) return exam;
  const contradicted = contradictedSkills(exam);
  const isTelling = range(exam.skillCount).map(
    (skill) =>
      !contradicted.includes(skill) &&
      Math.min(...Object.values(countLabels(exam, skill))) >= MIN_OF_EACH_LABEL,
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

/**
 * Splits by id, so that a student who sat the exam twice is on one side only. Those who cannot be scored on the
 * criterion stay in training, unless `everyone` is to be judged by their answers.
 */
export function splitStudents(
  random: Random,
  exam: Exam,
  ids: readonly string[],
  criterion: Criterion,
  everyone = false,
): Split {
  const people = [...new Set(scorablePart(exam, criterion).scorable.map((student) => ids[student]))];
  if (people.length < 2 && !everyone) return NO_SPLIT;
  const foldOfId = new Map<string, number>();
  const assign = (group: readonly string[]): number => {
    const parts = Math.min(
      group.length,
      NEVER,
      Math.max(FOLDS, Math.ceil(group.length / MAX_CROSS_VALIDATED)),
    );
    assignFolds(random, new Uint8Array(group.length), parts).forEach(
      (fold, index) => void foldOfId.set(group[index], fold),
    );
    return parts;
  };
  const parts = Math.max(
    assign(people),
    everyone ? assign([...new Set(ids)].filter((id) => !foldOfId.has(id))) : 0,
  );
  if (parts < 2) return NO_SPLIT;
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
  const students = range(exam.studentCount).filter((student) => split.foldOf[student] === fold);
  const heldOut = selectStudents(scorablePart(exam, criterion).scored, students);
  const diagnoses = await runDiagnoses(sessions.model, heldOut.responses, exam.skillCount, {
    // Without partial credit, leaving out skips gives every method the likelihood of the same answers.
    readsCredit: card.readsCredit && (criterion === "labels" || hasPartialCredit(exam.responses)),
  });
  const units = students.map((student, row) => sittingKey(ids[student], heldOut.responses, row));
  if (criterion === "answers") return { units, values: likelihoods(heldOut, diagnoses) };
  const labelled = labelledStudents(heldOut);
  const guards = {
    consistency: consistencies(heldOut, diagnoses),
    ...(diagnoses.logLikelihood && likelihoods(heldOut, diagnoses)),
  };
  return {
    units: labelled.map((row) => units[row]),
    unitsOf: Object.fromEntries(Object.keys(guards).map((name) => [name, units])),
    values: { ...agreements(heldOut, labelled, diagnoses), ...guards },
  };
}

function agreements(
  { labels, skillCount }: Exam,
  students: readonly number[],
  { mastery }: Diagnoses,
): HeldOutScores["values"] {
  const agreement = students.map((student) => {
    const judged = range(skillCount)
      .map((skill) => student * skillCount + skill)
      .filter((cell) => labels[cell] !== 0);
    if (judged.some((cell) => Number.isNaN(mastery[cell]))) return Number.NaN;
    return mean(judged.map((cell) => Number(mastery[cell] > 0.5 === labels[cell] > 0)));
  });
  return { agreement, profiles: agreement.map(Math.floor) };
}

const PLAIN_SHARE = 0.75;

function consistencies(
  { responses, itemSkills, skillCount, studentCount }: Exam,
  { mastery }: Diagnoses,
): number[] {
  const [earned, given] = [new Float64Array(mastery.length), new Float64Array(mastery.length)];
  forEachResponse(responses, (student, item, { credit }) => {
    for (const skill of credit < 0 ? [] : itemSkills[item]) {
      earned[student * skillCount + skill] += credit;
      given[student * skillCount + skill]++;
    }
  });
  const isAgainst = (cell: number): boolean =>
    given[cell] > 1 &&
    (mastery[cell] > 0.5 ? given[cell] - earned[cell] : earned[cell]) >= PLAIN_SHARE * given[cell];
  return range(studentCount).map((student) =>
    mean(range(skillCount).map((skill) => Number(!isAgainst(student * skillCount + skill)))),
  );
}

function likelihoods({ responses }: Exam, { logLikelihood }: Diagnoses): HeldOutScores["values"] {
  if (!logLikelihood) throw new Error("The exported model gives no likelihood");
  const answered = range(responses.studentCount).fill(0);
  forEachResponse(responses, (student, _, { credit }) => credit >= 0 && answered[student]++);
  return { likelihood: answered.map((count, student) => logLikelihood[student] / count) };
}
