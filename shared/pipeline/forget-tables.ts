import { ensureString } from "ensure-string";
import { InputError, unlessInInput } from "../contracts/errors.ts";
import type { Batch, SourceFile } from "../contracts/files.ts";
import { studentKey } from "../tables/class-list.ts";
import { aliasesIn, type Erased, withoutStudent } from "../tables/erase.ts";
import { batchOptions } from "../tables/json.ts";
import { type ReadingSettings, readingSettings } from "../tables/reading.ts";
import { wordPattern } from "./forget-records.ts";
import { filesInUse, type Kind, kindsOf, roleOf, SETTINGS, STUDENTS } from "./kinds.ts";
import { readSettingsFile } from "./settings-file.ts";
import { hashOf } from "./stored.ts";

type StudentReader = (file: SourceFile, settings?: ReadingSettings) => Promise<readonly string[]>;

const respondentIds: StudentReader = async (file, settings) => [
  ...(await (await import("../tables/responses.ts")).outlineResponses(file, settings)).ids,
];

/** Who is in a kind's main table and in its batches. */
const STUDENT_READERS: Readonly<Record<Kind, StudentReader | undefined>> = {
  mastery: respondentIds,
  adaptive: respondentIds,
  course: respondentIds,
  grades: async (file, settings) => [
    ...(await (await import("../kinds/grades/tables/roster.ts")).readRoster(file, settings)).students.ids,
  ],
  bloom: undefined,
};

const ANSWER_TABLES = ["responses", "gradebook"];
/** In other tables an id is an item's, or a skill's. */
const SIDE_TABLES = ["labels", STUDENTS, "trajectories", "decisions"];

/** Takes one student out of a dataset's tables. Each method gives nothing when the student is not there. */
export interface TableEraser {
  datasetFile(file: SourceFile): Promise<Erased | undefined>;
  /** Gives `null` for a batch that held nobody else. */
  batch(batch: Batch): Promise<Batch | null | undefined>;
  /** Any other table with a row for each student. */
  list(file: SourceFile): Promise<Erased | undefined>;
}

/** By a hash of the file. Snapshots repeat each other's files, and each is worked on once. */
export type ErasedFiles = Map<string, Erased | undefined>;

/** `files` are the dataset's own, which say how its tables are read. */
export async function tableEraser(
  id: string,
  files: readonly SourceFile[],
  done: ErasedFiles,
  knownKind?: Kind,
): Promise<TableEraser> {
  const kind = kindsOf(files.map(({ name }) => name))[0] ?? knownKind ?? "mastery";
  const settings = { ...settingsIn(files), mayLackColumns: kind === "course" };
  const read = STUDENT_READERS[kind];
  // A batch need not have the columns that the settings name, and may have been kept with its own.
  const idsIn =
    read &&
    (async (file: Batch) =>
      file.reading
        ? read(file, { ...settings, columns: undefined, ...batchOptions(file) })
        : read(file, settings).catch(() => read(file, { ...settings, columns: undefined })));
  const mains = files.filter(({ name }) => ANSWER_TABLES.includes(roleOf(name) ?? ""));
  let known: Promise<Known> | undefined;

  const erase = async (file: Batch, isRead: boolean): Promise<Erased | undefined> => {
    const keyOf = (bytes: Uint8Array): string => hashOf([String(isRead), bytes, file.reading?.bytes ?? ""]);
    const key = keyOf(file.bytes);
    if (done.has(key)) return done.get(key);
    known ??= Promise.all(mains.map((main) => idsIn?.(main).catch(() => []) ?? [])).then((ids) =>
      knownIds(id, ids, kind),
    );
    const { others, spellings } = await known;
    const spelled = spellings[mains.findIndex(({ name }) => name === file.name)] ?? id;
    const erasure = { id: spelled, others, idsIn: isRead ? idsIn : undefined };
    const erased = await withoutStudent(file, erasure).catch((error) => unlessWithout(error, file, id));
    done.set(key, erased);
    // Looked at again, a classmate whose id is nearly the same would pass for another spelling of it.
    if (erased) done.set(keyOf(erased.bytes), undefined);
    return erased;
  };
  return {
    list: (file) => erase(file, false),
    async datasetFile(file) {
      const isInUse = filesInUse([file.name, ...files.map(({ name }) => name)]).includes(file.name);
      const role = (isInUse && roleOf(file.name)) || STUDENTS;
      return [...ANSWER_TABLES, ...SIDE_TABLES].includes(role)
        ? erase(file, ANSWER_TABLES.includes(role))
        : undefined;
    },
    async batch(batch) {
      const [own, labels] = [await erase(batch, true), batch.labels && (await erase(batch.labels, false))];
      if (!own && !labels) return undefined;
      if (own?.isEmpty) return null;
      const keptLabels = batch.labels && { ...batch.labels, bytes: (labels ?? batch.labels).bytes };
      return { ...batch, bytes: (own ?? batch).bytes, ...(keptLabels && { labels: keptLabels }) };
    },
  };
}

interface Known {
  readonly others: Set<string>;
  /** How each main table writes the student's id. */
  readonly spellings: readonly (string | undefined)[];
}

/** A course takes `007` in one quiz and `7` in another for one student, so both go. */
function knownIds(id: string, tables: readonly (readonly string[])[], kind: Kind): Known {
  const keyOf = kind === "course" ? studentKey(tables) : (each: string): string => each;
  return {
    others: new Set(tables.flat().filter((other) => keyOf(other) !== keyOf(id))),
    spellings: tables.map((ids) => ids.find((other) => keyOf(other) === keyOf(id))),
  };
}

/** What else the dataset's own tables call the student. Another platform's export may know them by that alone. */
export async function aliasesOf(id: string, files: readonly SourceFile[]): Promise<string[]> {
  const naming = files.filter(({ name }) => [...ANSWER_TABLES, STUDENTS].includes(roleOf(name) ?? ""));
  return [...new Set((await Promise.all(naming.map((file) => aliasesIn(file, id)))).flat())].filter(
    (alias) => alias !== id,
  );
}

function settingsIn(files: readonly SourceFile[]): ReadingSettings | undefined {
  try {
    return readingSettings.safeParse(readSettingsFile(files.find(({ name }) => roleOf(name) === SETTINGS)))
      .data;
  } catch (error) {
    return unlessInInput(error);
  }
}

/** A file that is no table stands in the way only if the id shows in it. */
function unlessWithout(error: unknown, file: SourceFile, id: string): undefined {
  if (!(error instanceof InputError) || error.code === "not-erased" || mentions(file.bytes, id)) throw error;
  return undefined;
}

export function mentions(bytes: Uint8Array, id: string): boolean {
  const text = ensureString(bytes);
  return wordPattern(id)?.test(text) ?? text.split(/[\s,;|"\\]+/).includes(id);
}
