import { InputError, quote, quoteList } from "../../contracts/errors.ts";
import type { Batch, Notice, SourceFile } from "../../contracts/files.ts";
import { readBatches } from "../../contracts/preparing.ts";
import { correlation, mean } from "../../numerics/statistics.ts";
import { batchOptions } from "../../tables/json.ts";
import { tooLarge } from "../../tables/limits.ts";
import { counted } from "../../tables/names.ts";
import { columnOption } from "../../tables/reading.ts";
import { cellError, findColumn } from "../../tables/table.ts";
import type { GradebookShape } from "./card.ts";
import { inferScale, parseScale } from "./infer-scale.ts";
import { LETTERS } from "./letters.ts";
import { assignmentNorms, hasMark, MIN_TO_SHOW_STAGE, ratesOf, stageOf } from "./midterm/stage.ts";
import { parseGrade, placeOf, roundGrade, type Scale } from "./scale.ts";
import type { Grade } from "./schemas.ts";
import type { GradesSettings } from "./settings.ts";
import { readFinals } from "./tables/finals.ts";
import { type Gradebook, type Marks, readGradebook } from "./tables/gradebook.ts";
import { readNewMarks } from "./tables/new-marks.ts";
import { queryRoster, type Roster, readRoster } from "./tables/roster.ts";

export interface Student {
  readonly id: string;
  readonly marks: Marks;
  readonly byAssignment: Marks;
  /** The final grade's place on the scale. */
  readonly final: number;
}

/** The students to learn from. */
export interface GradedClass {
  readonly students: readonly Student[];
  readonly scale: Scale;
  readonly layout: GradebookShape;
}

interface Row {
  readonly id: string;
  readonly marks: Marks;
  readonly byAssignment: Marks;
  readonly grade: Grade | undefined;
}

type GradedRow = Row & { readonly grade: Grade };

const MIN_STUDENTS = 4;
const FEW_STUDENTS = 30;
const MAX_REVERSED_GRADE = 6;
/** Over all categories, so that a count of absences among them does not turn the scale. */
const REVERSED_CORRELATION = -0.4;
/** Two rows with one id are the same student when this share of their marks are equal. */
const MIN_EQUAL_SHARE = 2 / 3;
/** Training holds about a kilobyte for each, and a Lambda has 3 GB. */
const MAX_TRAINING_MARKS = 1_500_000;

const markCellCount = ({ table, columns }: Roster): number => table.rows.length * columns.length;

export async function readClass(
  file: SourceFile,
  batches: readonly Batch[],
  settings: GradesSettings,
): Promise<GradedClass & { notices: Notice[] }> {
  const roster = await readRoster(file, settings);
  const { finalColumn, table } = roster;
  if (finalColumn === undefined) {
    const problem = `no column holds the final grades; the header has ${quoteList(table.header)}. Add one called "final", or name it with ${columnOption("<title>", "final")}.`;
    throw new InputError("missing-column", problem, {
      file: file.name,
      row: table.headerRow,
      column: "final",
    });
  }
  if (markCellCount(roster) > MAX_TRAINING_MARKS)
    throw tooLarge(
      "students × assignments",
      MAX_TRAINING_MARKS,
      { file: file.name },
      "Train on a part of the students.",
    );
  const gradebook = readGradebook(roster, settings);
  const { layout, notices } = gradebook;
  const listed =
    settings.scale === undefined
      ? undefined
      : { grades: parseScale(settings.scale), step: settings.gradeStep };
  const finals = listed ? readFinals(roster, listed, true) : readUnlistedFinals(roster, finalColumn);
  const rows = rowsOf(roster, gradebook, finals);
  const own = rows.filter(isGraded);
  const place = { file: file.name, column: roster.table.header[finalColumn] };
  if (own.length < MIN_STUDENTS) {
    const problem = `training needs ${MIN_STUDENTS} students with both marks and a final grade, and this has ${own.length}. Add finished students: ${FEW_STUDENTS} or more are best.`;
    throw new InputError("too-few-students", problem, place);
  }
  const scaleOf = (graded: readonly GradedRow[]): Scale =>
    listed ??
    inferScale(
      graded.map(({ grade }) => grade),
      settings.gradeStep,
      place,
    );
  const later = await laterStudents(
    batches,
    layout,
    scaleOf(own),
    listed !== undefined,
    own,
    markCellCount(roster),
  );
  const graded = [...own, ...later.rows];
  const found = scaleOf(graded);
  const isReversed = !listed && lowestIsBest(own, found);
  const scale = isReversed ? { ...found, grades: found.grades.toReversed() } : found;
  const turned = `${file.name}: ${found.grades[0]} was taken for the best grade, since it goes with the highest marks. If it is not, list the grades, worst first, in the scale setting.`;
  const students = graded.map(({ grade, ...student }) => {
    const onScale = parseGrade(String(roundGrade(grade, scale.step)), scale.grades) ?? grade;
    return { ...student, final: Math.round(placeOf(scale, onScale) ?? 0) };
  });
  return {
    students,
    scale,
    layout,
    notices: [
      ...notices,
      ...(isReversed ? [{ code: "lowest-is-best", message: turned }] : []),
      ...classNotices(file.name, rows, graded.length),
      ...later.notices,
    ],
  };
}

/** As in German and Czech schools. Read the other way, the best students would be the ones at risk. */
function lowestIsBest(rows: readonly GradedRow[], { grades }: Scale): boolean {
  if (!grades.every((grade) => typeof grade === "number" && grade <= MAX_REVERSED_GRADE)) return false;
  const agreements = rows[0].marks.map((_, category) => {
    const marked = rows.filter(({ marks }) => marks[category].length > 0);
    return correlation(
      marked.map(({ marks }) => mean(marks[category])),
      marked.map(({ grade }) => Number(grade)),
    );
  });
  return mean(agreements) < REVERSED_CORRELATION;
}

function rowsOf(
  { students: { ids } }: Roster,
  { marks, byAssignment }: Gradebook,
  finals: readonly (Grade | undefined)[],
): Row[] {
  return Array.from(ids, (id, row) => ({
    id,
    marks: marks[row],
    byAssignment: byAssignment[row],
    grade: finals[row],
  }));
}

function isGraded(row: Row): row is GradedRow {
  return row.grade !== undefined && row.marks.some((list) => list.length > 0);
}

/** Without a scale to check against, a typo shows as the odd one out: a word among numbers, or 850 among percentages. */
function readUnlistedFinals({ table }: Roster, column: number): (Grade | undefined)[] {
  const finals = table.rows.map((row) => parseGrade(row[column]));
  const given = finals.filter((final) => final !== undefined);
  const sortOf = (grade: Grade): string =>
    typeof grade === "number" ? "numbers" : LETTERS.includes(grade) ? "letters" : "words";
  const usual = ["numbers", "letters"].find(
    (sort) => given.filter((grade) => sortOf(grade) === sort).length > 0.75 * given.length,
  );
  const heights = given.filter((grade) => typeof grade === "number").sort((a, b) => b - a);
  const isStray = (grade: Grade): boolean =>
    (usual !== undefined && sortOf(grade) !== usual) ||
    (grade === heights[0] && heights[4] > 0 && heights[0] > 4 * heights[1]);
  const index = finals.findIndex((final) => final !== undefined && isStray(final));
  if (index === -1) return finals;
  const problem = `${quote(table.rows[index][column])} is unlike the other final grades. Correct it, leave the cell empty, or list every grade in the scale setting.`;
  throw cellError(table, index, column, "bad-grade", problem);
}

function classNotices(file: string, rows: readonly Row[], learned: number): Notice[] {
  const left = rows.filter((row) => !isGraded(row)).map(({ id }) => id);
  const notices: Notice[] = [];
  if (left.length > 0) {
    const message = `${file}: left out ${counted(left.length, "student")} without a final grade or without marks: ${quoteList(left)}.`;
    notices.push({ code: "ungraded-students", message });
  }
  if (learned < FEW_STUDENTS) {
    notices.push({
      code: "few-students",
      message: `Predictions learned from ${counted(learned, "student")} are rough.`,
    });
  }
  return notices;
}

/** A batch teaches only through grades that a teacher gave. Of one student's rows, the gradebook's counts, or else the latest. */
async function laterStudents(
  batches: readonly Batch[],
  layout: GradebookShape,
  scale: Scale,
  listedOnly: boolean,
  own: readonly Row[],
  ownMarks: number,
): Promise<{ rows: GradedRow[]; notices: Notice[] }> {
  let marks = ownMarks;
  const rates = ratesOf(assignmentNorms(own.map(({ byAssignment }) => byAssignment)));
  const { read, notices } = await readBatches(batches, async (batch) => {
    const roster = await queryRoster({ file: batch, options: batchOptions(batch) }, layout);
    // Our own predictions, pasted beside the marks, would only teach the model to agree with itself.
    if (roster.finalColumn === undefined || isPrediction(roster)) return [];
    if (marks + markCellCount(roster) > MAX_TRAINING_MARKS)
      throw tooLarge("students × assignments to learn from", MAX_TRAINING_MARKS, {}, "Remove older batches.");
    marks += markCellCount(roster);
    const gradebook = readNewMarks(roster, layout);
    if (roster.students.ids.length >= MIN_TO_SHOW_STAGE && stageOf(gradebook.byAssignment, rates)) {
      throw new InputError(
        "mid-term",
        "its class has not had all the assignments, so its grades are not final.",
      );
    }
    return rowsOf(roster, gradebook, readFinals(roster, scale, listedOnly));
  });
  const byId = new Map(own.map((row) => [row.id, [row]]));
  const rows: GradedRow[] = [];
  for (const row of read.flat().filter(isGraded).reverse()) {
    const namesakes = byId.get(row.id) ?? [];
    if (namesakes.some((other) => isSameStudent(row, other))) continue;
    byId.set(row.id, [...namesakes, row]);
    rows.push(row);
  }
  if (rows.length > 0) {
    notices.push({
      code: "learned-from-batches",
      message: `Also learned from ${counted(rows.length, "student")} with a final grade in the batches.`,
    });
  }
  return { rows: rows.reverse(), notices };
}

/** Two classes may both be numbered from 1, and a student's later row may have more marks or a corrected one. */
function isSameStudent(one: Row, other: Row): boolean {
  const matches = one.byAssignment.flatMap((marks, category) => {
    const others = other.byAssignment[category];
    return marks.flatMap((mark, place) =>
      hasMark(marks, place) && hasMark(others, place) ? Number(mark === others[place]) : [],
    );
  });
  return mean(matches) >= MIN_EQUAL_SHARE;
}

function isPrediction({ table, finalColumn }: Roster): boolean {
  return finalColumn === findColumn(table, "grade") && findColumn(table, "confidence") !== undefined;
}
