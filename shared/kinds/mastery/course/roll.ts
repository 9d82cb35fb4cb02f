import { InputError } from "../../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../../contracts/files.ts";
import { ResponseWriter, selectResponses } from "../../../contracts/response-writer.ts";
import { forEachResponse, NOT_JUDGED, type Responses, type Students } from "../../../contracts/responses.ts";
import { range } from "../../../numerics/statistics.ts";
import { studentKey } from "../../../tables/class-list.ts";
import { withCommas } from "../../../tables/names.ts";
import { type ResponseTable, readResponses } from "../../../tables/responses.ts";
import { laterSettings } from "../../../tables/source.ts";
import { readLabels } from "../data/labels.ts";
import type { CourseOutline } from "./card.ts";
import { type Course, cellAt, type Sitting } from "./course.ts";
import { matchingNotices } from "./matching.ts";
import { inNaturalOrder } from "./name-order.ts";

/** A course's files by table name. A quiz's own are under its name, as `week 1/responses`. */
export type CourseTables = Readonly<Record<string, SourceFile | undefined>>;

/** Students × skills × quizzes. The cost of training and of results grows with this. */
export const MAX_CELLS = 2_000_000;

/** For a `catch`. A file has no student left in it when the only one of a retake is forgotten. */
export function unlessEmpty(error: unknown): undefined {
  if (error instanceof InputError && error.code === "no-rows") return undefined;
  throw error;
}

/** Those who sat a quiz, and their responses to some of its items. A row that is all blank is a student who was away. */
export function attending(
  { responses }: ResponseTable,
  columns: readonly number[],
): { rows: number[]; responses: Responses } {
  const hasAnswered = new Uint8Array(responses.studentCount);
  forEachResponse(responses, (row, _, { credit }) => {
    if (credit >= 0) hasAnswered[row] = 1;
  });
  const rows = range(responses.studentCount).filter((row) => hasAnswered[row]);
  return { rows, responses: selectResponses(responses, rows, columns) };
}

export interface Roll {
  readonly course: Course;
  readonly students: Students;
  readonly notices: Notice[];
}

/** Reads a release's own quizzes as they were read for training. */
export async function readRoll(outline: CourseOutline, tables: CourseTables): Promise<Roll> {
  const answers: (ResponseTable | undefined)[] = [];
  for (const { name, items, reading } of outline.quizzes) {
    const file = tables[`${name}/responses`];
    const marking = laterSettings(outline.settings, reading, { columns: outline.settings.columns });
    answers.push(file && (await readResponses(file, { items, marking }).catch(unlessEmpty)));
  }
  return rollOf(outline, answers, tables);
}

/** Matches the students of the quizzes by id, and places each quiz's labels at its time. */
export async function rollOf(
  { skills, quizzes, syllabus }: CourseOutline,
  answers: readonly (ResponseTable | undefined)[],
  tables: CourseTables,
): Promise<Roll> {
  const { students, places } = enrol(answers);
  const cells = students.ids.length * skills.length * quizzes.length;
  if (cells > MAX_CELLS) {
    const problem = `A course may have ${withCommas(MAX_CELLS)} students × skills × quizzes, and this has ${withCommas(cells)}. Split it by class or by term.`;
    throw new InputError("too-large", problem);
  }
  const sittings = quizzes.map(({ items, columns, trials, skipWeight }, quiz): Sitting => {
    const own = answers[quiz];
    const { rows, responses } = own
      ? attending(own, columns)
      : { rows: [], responses: nobody(columns.length) };
    const exam = {
      responses,
      trials,
      skipWeight,
      skillCount: skills.length,
      studentCount: rows.length,
      labels: new Int8Array(),
      itemSkills: syllabus.quizItems[quiz].map((item) => syllabus.itemSkills[item]),
      points: columns.map((column) => own?.points[column] ?? items[column].points ?? 1),
    };
    return { exam, students: rows.map((row) => places[quiz][row]) };
  });
  const labels = new Int8Array(cells);
  const notices = matchingNotices(
    quizzes.map(({ name }) => name),
    places,
    [...students.ids],
  );
  for (const [quiz, { name }] of quizzes.entries()) {
    const file = tables[`${name}/labels`];
    const judged = file && (await readLabels(file, { ids: students.ids, skills }).catch(unlessEmpty));
    judged?.labels.forEach((label, at) => {
      if (label !== NOT_JUDGED) labels[cellAt(syllabus, 0, at, quiz)] = label;
    });
    // A quiz is judged on a few of the course's skills.
    notices.push(...(judged?.notices.filter(({ code }) => code !== "unlabelled-skills") ?? []));
  }
  return { course: { ...syllabus, studentCount: students.ids.length, sittings, labels }, students, notices };
}

const nobody = (itemCount: number): Responses => new ResponseWriter(itemCount, 0).finish();

/** In the order of their ids, whichever quiz they first sat. A later name or group takes the place of an earlier one. */
function enrol(answers: readonly (Students | undefined)[]): { students: Students; places: number[][] } {
  const idsByQuiz = answers.map((own) => [...(own?.ids ?? [])]);
  const keyOf = studentKey(idsByQuiz);
  const known = new Map<string, { id: string; name: string; group: string }>();
  for (const [quiz, own] of answers.entries()) {
    idsByQuiz[quiz].forEach((id, row) => {
      const earlier = known.get(keyOf(id)) ?? { id, name: "", group: "" };
      known.set(keyOf(id), {
        id: earlier.id,
        name: own?.names?.[row] || earlier.name,
        group: own?.groups?.[row] || earlier.group,
      });
    });
  }
  const sorted = [...known.values()].sort((a, b) => inNaturalOrder(a.id, b.id));
  const placeOf = new Map(sorted.map(({ id }, place) => [keyOf(id), place]));
  return {
    students: {
      ids: sorted.map(({ id }) => id),
      names: sorted.map(({ name }) => name),
      groups: sorted.map(({ group }) => group),
    },
    places: idsByQuiz.map((ids) => ids.map((id) => placeOf.get(keyOf(id)) as number)),
  };
}
