import { type ErrorDetails, quoteList } from "../../../shared/contracts/errors.ts";
import { kindsOf, MAIN_TABLES, quizOf, roleOf } from "../../../shared/pipeline/kinds.ts";
import { counted } from "../../../shared/tables/names.ts";
import { type Draft, isGridTable, joinItems } from "../../drafts/draft.ts";
import { applyEdit, type Edit } from "../../drafts/edits.ts";
import type { Review } from "../../drafts/review.ts";
import { nameOf } from "../../views/words.ts";
import { KIND_WORDS, TABLE_WORDS } from "../kind-words.ts";
import { fetchReview, readDropped, type Work } from "./calls.ts";

/** A dropped file, with the edit that takes it in, or the reason not to, or both if the teacher may overrule it. */
export interface Drop {
  readonly file: File;
  readonly table: string;
  readonly edit?: Edit;
  readonly objection?: string;
}

/** Each file is tried on the work as the files before it left it. */
export async function tryFiles(start: Work, files: readonly File[], table?: string): Promise<Drop[]> {
  const guesses = await Promise.all(
    files.map(async (file) => table ?? (await readDropped(start, file)).table),
  );
  // The first answers tell which way round a Q-matrix is. Later ones may need the keys that come with them.
  const first = start.draft.files.responses
    ? ["settings", "qmatrix", "responses"]
    : ["settings", "responses", "qmatrix"];
  const rank = (file: File): number => {
    const guess = guesses[files.indexOf(file)];
    // A file that passes for answers may be labels, which cannot be told until the skills are in.
    const isRival =
      guess === "responses" && files.some((other, at) => guesses[at] === guess && other.size > file.size);
    return first.includes(guess) && !isRival ? first.indexOf(guess) : first.length;
  };
  const drops: Drop[] = [];
  let work = start;
  for (const file of files.toSorted((a, b) => rank(a) - rank(b))) {
    const drop = await tryFile(work, file, table);
    if (drop.edit && !drop.objection) work = { ...work, draft: applyEdit(work.draft, drop.edit) };
    drops.push(drop);
  }
  return drops;
}

async function tryFile(work: Work, file: File, chosen?: string): Promise<Drop> {
  const { table, error, edit: grid } = await readDropped(work, file, chosen);
  if (error) return { file, table, objection: error.message };
  const before = await fetchReview(work);
  const tables = [...Object.keys(work.draft.files), table, ...(work.quiz ? ["responses"] : [])];
  const [, rival] = kindsOf(tables.map((name) => `${name}.csv`));
  if (rival && before.kind)
    return {
      file,
      table,
      objection: `That table has no place in a ${KIND_WORDS[before.kind].name.toLowerCase()}.`,
    };
  const edit = grid ?? {
    type: "file",
    table,
    content: file,
    wordings: table === "responses" ? wordingsOf(work.draft, before) : [],
  };
  const draft = applyEdit(work.draft, edit);
  const after = await fetchReview({ ...work, draft });
  // A first file may need keys or settings before it reads, so it only has to be a table. Nothing is lost by it.
  const isFirst =
    !work.draft.files[table] || (table === "responses" && !before.outline && !work.stored.draft.files[table]);
  if (isFirst && MAIN_TABLES.includes(table) && after.columns.length > 0) return { file, table, edit };
  if (after.error && MAIN_TABLES.includes(table) && after.columns.length === 0)
    return { file, table, objection: inOwnNames(after.error, { ...work, draft }) };
  const isItsFault = after.error && (!isGridTable(table) || tableOf(after.error) === table);
  const isNewFault = isItsFault && after.error.message !== before.error?.message;
  const mismatch = table === "responses" ? mismatchOf(draft, before, after) : undefined;
  return {
    file,
    table,
    edit,
    objection: mismatch ?? (isNewFault ? inOwnNames(after.error, { ...work, draft }) : undefined),
  };
}

/** The present export's wording of each item, by which the next one's are known even if they have moved. */
function wordingsOf({ qmatrix }: Draft, { outline }: Review): { name: string; text: string }[] {
  return joinItems(qmatrix.items, outline?.items ?? []).flatMap(({ item, shown }) =>
    !item.text && shown?.text ? { name: item.name, text: shown.text } : [],
  );
}

/** Answers that replace others should be to the same quiz, and leave no student out. */
function mismatchOf(
  { qmatrix, courseSkills }: Draft,
  { outline: old }: Review,
  { outline }: Review,
): string | undefined {
  if (!old || !outline) return undefined;
  const known = [qmatrix.items, old.items.map(({ name, text }) => ({ name, text, skills: [] }))];
  if (known.every((items) => joinItems(items, outline.items).every(({ shown, isNew }) => isNew || !shown)))
    return `None of its columns is an item of this quiz, so it may not hold ${TABLE_WORDS.responses.holds}.`;
  const ids = new Set(outline.students.map(({ id }) => id));
  const lost = old.students.filter(({ id }) => !ids.has(id));
  if (lost.length === 0) return undefined;
  const instead =
    2 * lost.length > old.students.length && !courseSkills
      ? " To look at other students as well, use Another class."
      : "";
  return `It lacks ${counted(lost.length, "student")}, whose answers would be lost: ${quoteList(lost.map(nameOf), 3)}.${instead}`;
}

const tableOf = ({ file }: ErrorDetails): string | undefined => roleOf(file ?? "");

/** The server knows a file by its table's name, and the teacher by the one that it was dropped with. */
export function inOwnNames(error: ErrorDetails, { quiz, draft }: Work): string {
  const isElsewhere = (quizOf(error.file ?? "") ?? quiz) !== quiz;
  const own = !isElsewhere && draft.files[tableOf(error) ?? ""]?.content?.name;
  return own && error.file ? error.message.replace(error.file, () => own) : error.message;
}
