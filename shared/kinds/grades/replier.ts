import type { Sheet, SheetColumn } from "../../contracts/files.ts";
import type { OpenModel } from "../../contracts/model.ts";
import type { Query, Replier, Reply } from "../../contracts/replier.ts";
import { detailColumns, type Students, studentRecord } from "../../contracts/responses.ts";
import { round, sum } from "../../numerics/statistics.ts";
import type { GradesCard } from "./card.ts";
import { cautionFinder, cautionNotices, stageNotices, stageSummaries } from "./cautions.ts";
import { ADVICE, gradedStudent, largestDifferences } from "./graded.ts";
import { cohortsOf, readOutlooks } from "./midterm/outlook.ts";
import { forecast } from "./predict.ts";
import { atRisk, passPlace } from "./risk.ts";
import type { Scale } from "./scale.ts";
import type { Grade, GradedStudent, GradesReply } from "./schemas.ts";
import { readFinals } from "./tables/finals.ts";
import { readNewMarks } from "./tables/new-marks.ts";
import { queryRoster } from "./tables/roster.ts";

export const gradesReplier = { reply } satisfies Replier<GradesCard>;

async function reply(model: OpenModel<GradesCard>, query: Query): Promise<Reply<GradesReply>> {
  const { card } = model;
  const { scale, layout } = card;
  const roster = await queryRoster(query, layout);
  const who = roster.students;
  const { byAssignment, notices } = readNewMarks(roster, layout);
  const finals = readFinals(roster, scale);
  const cohorts = cohortsOf(card, byAssignment, who.groups);
  const pass = passPlace(scale, card.passGrade);
  const cautionFor = cautionFinder(card);
  const students = await readOutlooks(model, byAssignment, cohorts, (outlook, row): GradedStudent => {
    const { marks, probabilities } = outlook;
    const record = studentRecord(who, row);
    if (marks.every((list) => list.length === 0)) return { ...record, ...unmarked(scale, finals[row]) };
    const caution = cautionFor(outlook);
    // Several times as quick as a spread, which shows in a cohort.
    return Object.assign(
      record,
      gradedStudent(record.id, forecast(probabilities, scale), scale, finals[row]),
      {
        failing: round(sum(probabilities.subarray(0, pass)), 4),
        ...(caution && { caution }),
      },
    );
  });
  const stages = stageSummaries(card, cohorts);
  return {
    json: () => ({
      advice: ADVICE,
      scale: [...scale.grades],
      passGrade: scale.grades[pass],
      categories: layout.categories.map(({ name }) => name),
      stages,
      students,
      atRisk: atRisk(students).map(({ id }) => id),
      largestDifferences: largestDifferences(students).map(({ id }) => id),
    }),
    sheet: sheetOf(students, who),
    notices: [...notices, ...stageNotices(card, stages), ...cautionNotices(students)],
  };
}

function unmarked({ grades }: Scale, given: Grade | undefined): Omit<GradedStudent, "id"> {
  const range: [Grade, Grade] = [grades[0], grades[grades.length - 1]];
  return { grade: null, confidence: 0, range, rangeConfidence: 1, given, caution: "No marks." };
}

function sheetOf(students: readonly GradedStudent[], who: Students): Sheet {
  type Read = (student: GradedStudent) => string | number | null | undefined;
  const column = (name: string, read: Read): SheetColumn => ({
    name,
    decimals: 4,
    cell: (row) => read(students[row]) ?? null,
  });
  const predicted = (name: string, read: Read): SheetColumn =>
    column(name, (student) => (student.grade === null ? null : read(student)));
  const comparison = [
    column("given", ({ given }) => given),
    column("difference", ({ difference }) => difference),
  ];
  return {
    rowCount: students.length,
    columns: [
      column("id", ({ id }) => id),
      column("grade", ({ grade }) => grade),
      predicted("confidence", ({ confidence }) => confidence),
      predicted("likely_from", ({ range }) => range[0]),
      predicted("likely_to", ({ range }) => range[1]),
      ...(students.some(({ given }) => given !== undefined) ? comparison : []),
      column("caution", ({ caution }) => caution),
      column("failing", ({ failing }) => failing),
      ...detailColumns(who),
    ],
  };
}
