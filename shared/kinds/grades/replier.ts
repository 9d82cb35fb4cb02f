import { quoteList } from "../../contracts/errors.ts";
import type { Notice, Sheet, SheetColumn } from "../../contracts/files.ts";
import type { OpenModel } from "../../contracts/model.ts";
import type { Query, Replier, Reply } from "../../contracts/replier.ts";
import { counted } from "../../tables/names.ts";
import type { GradesCard } from "./card.ts";
import { ADVICE, gradedStudent, largestDifferences } from "./graded.ts";
import { forecast, gradeProbabilities } from "./predict.ts";
import type { GradedStudent, GradesReply } from "./schemas.ts";
import { readFinals } from "./tables/finals.ts";
import type { Marks } from "./tables/gradebook.ts";
import { readNewMarks, titlesOf } from "./tables/new-marks.ts";
import { queryRoster } from "./tables/roster.ts";

export const gradesReplier = { reply } satisfies Replier<GradesCard>;

/** How far past the marks seen in training a mark may lie, as a share of their span. */
const MARGIN = 0.5;

async function reply(model: OpenModel<GradesCard>, query: Query): Promise<Reply<GradesReply>> {
  const { scale, layout } = model.card;
  const roster = await queryRoster(query, titlesOf(layout));
  const { marks, notices } = readNewMarks(roster, layout);
  const finals = readFinals(roster, scale);
  const probabilities = await gradeProbabilities(model, marks);
  const students = roster.ids.map((id, row): GradedStudent => {
    if (marks[row].every((list) => list.length === 0)) {
      const range = [scale.grades[0], scale.grades[scale.grades.length - 1]] as const;
      return {
        id,
        grade: null,
        confidence: 0,
        range: [...range],
        rangeConfidence: 1,
        given: finals[row],
        caution: "No marks.",
      };
    }
    const student = gradedStudent(id, forecast(probabilities[row], scale), scale, finals[row]);
    const caution = cautionFor(marks[row], model.card);
    return caution === undefined ? student : { ...student, caution };
  });
  return {
    json: () => ({
      advice: ADVICE,
      scale: [...scale.grades],
      categories: layout.categories.map(({ name }) => name),
      students,
      largestDifferences: largestDifferences(students).map(({ id }) => id),
    }),
    sheet: sheetOf(students),
    notices: [...notices, ...cautionNotices(students)],
  };
}

function cautionFor(marks: Marks, { layout: { categories }, norms }: GradesCard): string | undefined {
  const fewer = categories.filter((_, index) => marks[index].length < norms[index].fewestMarks);
  const beyond = categories.filter(({ lowestMark, highestMark }, index) => {
    const margin = MARGIN * (highestMark - lowestMark);
    return marks[index].some((mark) => mark < lowestMark - margin || mark > highestMark + margin);
  });
  if (beyond.length > 0)
    return `Marks far outside those seen in training: ${quoteList(beyond.map(({ name }) => name))}.`;
  if (fewer.length > 0)
    return `Fewer marks than any student in training: ${quoteList(fewer.map(({ name }) => name))}.`;
  return undefined;
}

function cautionNotices(students: readonly GradedStudent[]): Notice[] {
  const count = students.filter(({ caution }) => caution !== undefined).length;
  const message = `For ${counted(count, "student")}, the marks are missing or unlike those in training. See each one's caution.`;
  return count === 0 ? [] : [{ code: "unusual-marks", message }];
}

function sheetOf(students: readonly GradedStudent[]): Sheet {
  const column = (
    name: string,
    read: (student: GradedStudent) => string | number | null | undefined,
  ): SheetColumn => ({
    name,
    decimals: 4,
    cell: (row) => read(students[row]) ?? null,
  });
  const comparison = [
    column("given", ({ given }) => given),
    column("difference", ({ difference }) => difference),
  ];
  return {
    rowCount: students.length,
    columns: [
      column("id", ({ id }) => id),
      column("grade", ({ grade }) => grade),
      column("confidence", ({ confidence }) => confidence),
      column("likely_from", ({ range }) => range[0]),
      column("likely_to", ({ range }) => range[1]),
      ...(students.some(({ given }) => given !== undefined) ? comparison : []),
      column("caution", ({ caution }) => caution),
    ],
  };
}
