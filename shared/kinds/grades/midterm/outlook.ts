import type { OpenModel } from "../../../contracts/model.ts";
import { range } from "../../../numerics/statistics.ts";
import type { GradesCard } from "../card.ts";
import { gradeProbabilities } from "../predict.ts";
import { type Marks, withoutGaps } from "../tables/gradebook.ts";
import { midtermProbabilities } from "./predict.ts";
import { guessedRates, projectedProbabilities } from "./projection.ts";
import { gapCorrelations } from "./regression.ts";
import { type HandInRates, MIN_TO_SHOW_STAGE, marksAt, ratesOf, type Stage, stageOf } from "./stage.ts";

/** Students who have come equally far. */
export interface Cohort {
  /** Absent unless the file's groups are at different stages. */
  readonly group?: string;
  readonly rows: readonly number[];
  /** Absent at the end of term. */
  readonly stage?: Stage;
}

export interface Outlook {
  readonly cohort: Cohort;
  /** The marks that count at the cohort's stage, without gaps. */
  readonly marks: Marks;
  readonly probabilities: Float32Array;
}

/** A smaller group takes the stage of the whole class. */
const MIN_GROUP = 10;
/** Gaps that correlate with the final grade below this are a sign of giving up. */
const DROPOUT_CORRELATION = -0.3;

export function handInRates(card: GradesCard): HandInRates {
  return card.midterm ? ratesOf(card.midterm.assignments) : guessedRates(card);
}

/**
 * A few students cannot show the date. They are taken as finished where students in training had as few marks,
 * unless those were the ones who gave up.
 */
function couldBeFinished({ norms, midterm }: GradesCard): (marks: Marks) => boolean {
  const correlations = midterm && gapCorrelations(midterm);
  const least = norms.map(({ fewestMarks, mostMarks }, category) => {
    const gapsMeanDropout = correlations ? correlations[category] < DROPOUT_CORRELATION : fewestMarks === 0;
    return gapsMeanDropout ? mostMarks : Math.max(1, fewestMarks);
  });
  return (marks) => marks.every((own, category) => withoutGaps(own).length >= least[category]);
}

/** One section may be a week behind another, and its students have not missed that week's work. */
export function cohortsOf(
  card: GradesCard,
  students: readonly Marks[],
  groups: readonly string[] = [],
): Cohort[] {
  const rates = handInRates(card);
  const all = range(students.length);
  if (students.length < MIN_TO_SHOW_STAGE && students.every(couldBeFinished(card))) return [{ rows: all }];
  const whole = { rows: all, stage: stageOf(students, rates) };
  const byGroup = new Map<string, number[]>();
  groups.forEach((group, row) => {
    if (!byGroup.has(group)) byGroup.set(group, []);
    byGroup.get(group)?.push(row);
  });
  const cohorts = [...byGroup].map(([group, rows]) => ({
    group,
    rows,
    stage:
      rows.length < MIN_GROUP
        ? whole.stage
        : stageOf(
            rows.map((row) => students[row]),
            rates,
          ),
  }));
  return cohorts.every(({ stage }) => JSON.stringify(stage) === JSON.stringify(whole.stage))
    ? [whole]
    : cohorts;
}

/** Few enough that their outlooks are dropped before the garbage collector has moved them. */
const STUDENTS_AT_ONCE = 1024;

/** What `read` makes of each student's chances of every grade, given their marks by assignment and their cohort's stage. */
export async function readOutlooks<Result>(
  model: OpenModel<GradesCard>,
  students: readonly Marks[],
  cohorts: readonly Cohort[],
  read: (outlook: Outlook, row: number) => Result,
): Promise<Result[]> {
  const results = new Array<Result>(students.length);
  for (const cohort of cohorts) {
    const { stage } = cohort;
    for (let first = 0; first < cohort.rows.length; first += STUDENTS_AT_ONCE) {
      const rows = cohort.rows.slice(first, first + STUDENTS_AT_ONCE);
      const placed = rows.map((row) => (stage ? marksAt(stage, students[row]) : students[row]));
      const marks = placed.map((own) => own.map(withoutGaps));
      const probabilities = await (stage
        ? earlyProbabilities(model, stage, placed)
        : gradeProbabilities(model, marks));
      rows.forEach((row, index) => {
        results[row] = read({ cohort, marks: marks[index], probabilities: probabilities[index] }, row);
      });
    }
  }
  return results;
}

async function earlyProbabilities(
  model: OpenModel<GradesCard>,
  stage: Stage,
  students: readonly Marks[],
): Promise<Float32Array[]> {
  const { midterm, scale } = model.card;
  if (!midterm) return projectedProbabilities(model, stage, students);
  return midtermProbabilities(midterm, stage, students, scale.grades.length);
}
