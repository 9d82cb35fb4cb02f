import { InputError, quote } from "../contracts/errors.ts";
import type { SourceFile } from "../contracts/files.ts";

export type Kind = "mastery" | "grades" | "bloom" | "adaptive" | "course";

/** The command, and the route, that answers a table. */
export type Verb = "diagnose" | "grade" | "bloom";

interface KindDescription {
  readonly required: readonly string[];
  readonly optional: readonly string[];
  readonly verb: Verb;
  /** Its replies are about students, so it may have a `students` table. */
  readonly hasStudents: boolean;
}

export const KINDS: Readonly<Record<Kind, KindDescription>> = {
  mastery: {
    required: ["qmatrix", "responses"],
    optional: ["labels", "prerequisites"],
    verb: "diagnose",
    hasStudents: true,
  },
  grades: { required: ["gradebook"], optional: [], verb: "grade", hasStudents: true },
  bloom: { required: ["questions"], optional: [], verb: "bloom", hasStudents: false },
  adaptive: {
    required: ["bank"],
    optional: ["topics", "trajectories", "decisions"],
    verb: "diagnose",
    hasStudents: true,
  },
  course: {
    required: ["qmatrix", "responses"],
    optional: ["labels", "prerequisites", "quizzes"],
    verb: "diagnose",
    hasStudents: true,
  },
};

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export const SETTINGS = "settings";

/** Names and groups. This table says nothing of a dataset's kind. */
export const STUDENTS = "students";

const tablesOf = (kind: Kind): string[] => [...KINDS[kind].required, ...KINDS[kind].optional];

export const TABLE_NAMES: readonly string[] = [...new Set(KIND_NAMES.flatMap(tablesOf)), STUDENTS];

/** What a quiz's own folder in a course may hold. */
const QUIZ_TABLES = ["qmatrix", "responses", "labels"];
/** Each kind's table of answers, marks or questions. */
export const MAIN_TABLES: readonly string[] = KIND_NAMES.flatMap((kind) => KINDS[kind].required.slice(-1));

/** The quiz whose folder a dataset's file lies in, if it lies in one. */
export function quizOf(path: string): string | undefined {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : undefined;
}

/** Some platforms give their text exports an `.xls` name. */
const TABLE_EXTENSION = /\.(csv|tsv|txt|xlsx|xls)\s*$/i;

export function isTableFile(fileName: string): boolean {
  // Office and LibreOffice keep a lock file beside an open workbook.
  return TABLE_EXTENSION.test(fileName) && !/^(\.|~\$)/.test(fileName);
}

/** The table that a file holds, or `settings`. Case, spaces and dashes do not matter: `Q-Matrix.CSV`. */
export function roleOf(fileName: string): string | undefined {
  const quiz = quizOf(fileName);
  if (quiz !== undefined) {
    const role = quiz.includes("/") ? undefined : roleOf(fileName.slice(quiz.length + 1));
    return QUIZ_TABLES.find((table) => table === role);
  }
  if (/^\s*settings\s*\.json\s*$/i.test(fileName)) return SETTINGS;
  if (!isTableFile(fileName)) return undefined;
  // Windows hides extensions, so people type a second one.
  const stem = fileName.replace(TABLE_EXTENSION, "").replace(TABLE_EXTENSION, "");
  const name = stem.toLowerCase().replace(/[\s_-]/g, "");
  return TABLE_NAMES.includes(name) ? name : undefined;
}

/** A file's role, under its quiz if it has one: `week 1/responses`. A dataset has one file for each. */
export function tableOf(path: string): string | undefined {
  const [quiz, role] = [quizOf(path), roleOf(path)];
  return quiz === undefined || role === undefined ? role : `${quiz}/${role}`;
}

/** Beside a main table, a subfolder is the user's own business, such as an old copy. */
export function isCourse(paths: readonly string[]): boolean {
  const tables = paths.flatMap((path) => tableOf(path) ?? []);
  return tables.some((table) => table.includes("/")) && !tables.some((table) => MAIN_TABLES.includes(table));
}

/** Those of a folder's files that make its dataset. */
export function filesInUse(paths: readonly string[]): string[] {
  const known = paths.filter((path) => roleOf(path) !== undefined);
  return isCourse(known)
    ? known
    : known.filter((path) => quizOf(path) === undefined && roleOf(path) !== "quizzes");
}

/** The kinds that these files belong to. A sound dataset has one. */
export function kindsOf(fileNames: readonly string[]): Kind[] {
  if (isCourse(fileNames)) return ["course"];
  const tables = fileNames.map(tableOf);
  return KIND_NAMES.filter(
    (kind) => kind !== "course" && tablesOf(kind).some((table) => tables.includes(table)),
  );
}

/** A quiz may be ticked before it is sat, but its answers mean nothing without a Q-matrix. */
function missingFromCourse(paths: readonly string[]): string[] | undefined {
  const tables = paths.map(tableOf);
  const sat = paths.filter((path) => roleOf(path) === "responses").map(quizOf);
  if (sat.length === 0) return ["responses"];
  const lacking = sat.map((quiz) => `${quiz}/qmatrix`).filter((table) => !tables.includes(table));
  return lacking.length === 0 || tables.includes("qmatrix") ? undefined : lacking;
}

/** The tables still needed before a run can start; undefined once some kind has all of its own. */
export function missingTables(fileNames: readonly string[]): string[] | undefined {
  if (isCourse(fileNames)) return missingFromCourse(fileNames);
  const roles = fileNames.map(tableOf);
  const lacking = kindsOf(fileNames).map((kind) =>
    KINDS[kind].required.filter((table) => !roles.includes(table)),
  );
  return lacking.some((tables) => tables.length === 0) ? undefined : (lacking[0] ?? []);
}

export const EXPECTED_FILES =
  "A dataset holds qmatrix and responses (and perhaps labels, students and prerequisites), or gradebook, or questions, or bank, " +
  "each as .csv, .tsv, .txt or .xlsx. A course holds a folder for each quiz, with its responses and perhaps its own qmatrix and labels.";

export interface SortedFiles {
  readonly kind: Kind;
  readonly tables: Readonly<Record<string, SourceFile>>;
  readonly settings?: SourceFile;
}

export function sortFiles(files: readonly SourceFile[]): SortedFiles {
  const names = files.map(({ name }) => name);
  const missing = missingTables(names);
  if (missing) {
    const lack = missing.length === 0 ? "no table with a known name" : `no ${missing.join(" or ")} file`;
    throw new InputError("missing-file", `The dataset has ${lack}. ${EXPECTED_FILES}`);
  }
  const [kind, ...others] = kindsOf(names);
  if (others.length > 0) {
    const examples = [kind, others[0]].map((each) => names.find((name) => kindsOf([name])[0] === each) ?? "");
    throw new InputError(
      "mixed-kinds",
      `${examples.map(quote).join(" and ")} belong to different kinds of dataset (${kind} and ${others[0]}). ` +
        "Give each kind a folder of its own.",
    );
  }
  const { [SETTINGS]: settings, ...tables } = filesByRole(files);
  return { kind, tables, settings };
}

function filesByRole(files: readonly SourceFile[]): Record<string, SourceFile> {
  const byRole: Record<string, SourceFile> = {};
  for (const file of files) {
    const role = tableOf(file.name);
    if (role === undefined) continue;
    if (byRole[role]) {
      const problem = `${quote(byRole[role].name)} holds the ${roleOf(file.name)} too. Remove one of the two.`;
      throw new InputError("repeated-file", problem, { file: file.name });
    }
    byRole[role] = file;
  }
  return byRole;
}
