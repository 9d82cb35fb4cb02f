import { InputError, quote } from "../contracts/errors.ts";
import type { SourceFile } from "../contracts/files.ts";

export type Kind = "mastery" | "grades" | "bloom" | "adaptive";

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
};

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export const SETTINGS = "settings";

/** Names and groups. This table says nothing of a dataset's kind. */
export const STUDENTS = "students";

const tablesOf = (kind: Kind): string[] => [...KINDS[kind].required, ...KINDS[kind].optional];

export const TABLE_NAMES: readonly string[] = [...KIND_NAMES.flatMap(tablesOf), STUDENTS];

/** Some platforms give their text exports an `.xls` name. */
const TABLE_EXTENSION = /\.(csv|tsv|txt|xlsx|xls)\s*$/i;

export function isTableFile(fileName: string): boolean {
  // Office and LibreOffice keep a lock file beside an open workbook.
  return TABLE_EXTENSION.test(fileName) && !/^(\.|~\$)/.test(fileName);
}

/** The table that a file holds, or `settings`. Case, spaces and dashes do not matter: `Q-Matrix.CSV`. */
export function roleOf(fileName: string): string | undefined {
  if (/^\s*settings\s*\.json\s*$/i.test(fileName)) return SETTINGS;
  if (!isTableFile(fileName)) return undefined;
  // Windows hides extensions, so people type a second one.
  const stem = fileName.replace(TABLE_EXTENSION, "").replace(TABLE_EXTENSION, "");
  const name = stem.toLowerCase().replace(/[\s_-]/g, "");
  return TABLE_NAMES.includes(name) ? name : undefined;
}

/** The kinds that these files belong to. A sound dataset has one. */
export function kindsOf(fileNames: readonly string[]): Kind[] {
  const roles = fileNames.map(roleOf);
  return KIND_NAMES.filter((kind) => tablesOf(kind).some((table) => roles.includes(table)));
}

/** The tables still needed before a run can start; undefined once some kind has all of its own. */
export function missingTables(fileNames: readonly string[]): string[] | undefined {
  const roles = fileNames.map(roleOf);
  const lacking = kindsOf(fileNames).map((kind) =>
    KINDS[kind].required.filter((table) => !roles.includes(table)),
  );
  return lacking.some((tables) => tables.length === 0) ? undefined : (lacking[0] ?? []);
}

export const EXPECTED_FILES =
  "A dataset holds qmatrix and responses (and perhaps labels, students and prerequisites), or gradebook, or questions, or bank, " +
  "each as .csv, .tsv, .txt or .xlsx.";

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
    const role = roleOf(file.name);
    if (role === undefined) continue;
    if (byRole[role]) {
      const problem = `${quote(byRole[role].name)} holds the ${role} too. Remove one of the two.`;
      throw new InputError("repeated-file", problem, { file: file.name });
    }
    byRole[role] = file;
  }
  return byRole;
}
