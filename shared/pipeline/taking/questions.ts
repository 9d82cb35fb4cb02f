import { InputError, quote, quoteList } from "../../contracts/errors.ts";
import type { SourceFile } from "../../contracts/files.ts";
import type { MasteryCard } from "../../kinds/mastery/card.ts";
import { readQMatrix } from "../../kinds/mastery/data/qmatrix-file.ts";
import type { AdaptiveCard } from "../../kinds/topic-bank/card.ts";
import { optionColumns, optionKey, optionsAt } from "../../kinds/topic-bank/tables/options.ts";
import type { Store } from "../../storage/store.ts";
import { ITEM_TITLES, KEY_TITLES } from "../../tables/columns.ts";
import { titleKey } from "../../tables/names.ts";
import { readTable } from "../../tables/table.ts";
import { keys } from "../keys.ts";
import { isCourse, kindsOf, tableOf } from "../kinds.ts";
import type { ModelCache } from "../model-cache.ts";
import { checkFileName } from "../names.ts";
import { listDatasetFiles, readFiles, type Snapshot } from "../snapshot.ts";
import { readBlob } from "../stored.ts";
import type { Question, Test } from "./records.ts";
import type { NewTest } from "./schemas.ts";

/** Each record of an attempt repeats the answers before it. */
const MAX_WHOLE_ITEMS = 200;

type Item = Partial<Question> & { readonly name: string };

/** What a new test asks: the Q-matrix as it stands, or the live release's items where a model is needed. */
export async function questionsFor(
  store: Store,
  models: ModelCache,
  dataset: string,
  { mode, quiz }: NewTest,
): Promise<Pick<Test, "items" | "release">> {
  const objects = await listDatasetFiles(store, dataset);
  const names = objects.map(({ name }) => name);
  checkQuiz(dataset, names, quiz);
  if (mode === "adaptive" || kindsOf(names)[0] === "adaptive") {
    const { items, release } = await liveItems(store, models, dataset);
    return mode === "adaptive" ? { items: askable(items), release } : { items: whole(items) };
  }
  const tables = quiz === undefined ? ["qmatrix"] : [`${quiz}/qmatrix`, "qmatrix"];
  const found = tables.flatMap((table) => objects.filter(({ name }) => tableOf(name) === table));
  const [file] = await readFiles(store, found.slice(0, 1));
  if (!file)
    throw new InputError("missing-file", "A test needs a Q-matrix or a bank, with texts and keys. Add one.");
  return { items: whole(await qMatrixItems(file)) };
}

function checkQuiz(dataset: string, names: readonly string[], quiz?: string): void {
  if (isCourse(names) !== (quiz !== undefined)) {
    const problem = quiz ? "is not a course, so it has no quizzes." : "is a course. Say which quiz to give.";
    throw new InputError("bad-request", `${quote(dataset)} ${problem}`);
  }
  if (quiz !== undefined && names.map(tableOf).includes(`${checkFileName(quiz)}/responses`))
    throw new InputError("conflict", `The quiz ${quote(quiz)} has its responses already. Add a new quiz.`);
}

async function liveItems(
  store: Store,
  models: ModelCache,
  dataset: string,
): Promise<{ items: readonly Item[]; release: number }> {
  models.clearReleases();
  const release = await models.release(dataset);
  if (release.kind !== "mastery" && release.kind !== "adaptive") {
    const problem = `${quote(dataset)} is a ${release.kind} dataset, which has no adaptive test.`;
    throw new InputError("wrong-kind", problem);
  }
  const card = await models.use(release, async (model) => model.card as MasteryCard | AdaptiveCard);
  if ("bank" in card) return { items: card.bank.items, release: release.number };
  // A mastery model knows no options, so they come from the Q-matrix that it was trained on.
  const snapshot = await readBlob<Snapshot>(store, keys.snapshot(release));
  const file = snapshot?.files.find(({ name }) => tableOf(name) === "qmatrix");
  const written = new Map((file ? await qMatrixItems(file) : []).map((item) => [item.name, item]));
  return {
    items: card.items.map((item) => ({ ...item, ...written.get(item.name) })),
    release: release.number,
  };
}

/** With the options, where columns beside the skills hold them as a bank's do. */
async function qMatrixItems(file: SourceFile): Promise<Item[]> {
  const { items, remarks } = await readQMatrix(file);
  const asked = ({ hasNoSkill, key }: Item & { hasNoSkill?: boolean }): boolean =>
    !hasNoSkill || key !== undefined;
  if (!remarks) return items.filter(asked);
  const table = await readTable(file, { expected: ITEM_TITLES });
  const keyColumn = table.header.findIndex((title) => KEY_TITLES.includes(titleKey(title)));
  const columns = optionColumns(table).flatMap((option) => {
    const field = remarks.fields.find(({ name }) => name === table.header[option.column]);
    return field ? { ...option, values: field.values } : [];
  });
  const withOptions = (item: Item, at: number): Item => {
    if (!item.key) return item;
    // Not by the item's name, which may also be another item's option.
    const row = table.rows.findIndex(
      (cells) =>
        cells[keyColumn] === item.key && columns.every(({ column, values }) => cells[column] === values[at]),
    );
    const options = row === -1 ? [] : optionsAt(table, row, columns);
    return options.length === 0 ? item : { ...item, options, key: optionKey(table, row, keyColumn, options) };
  };
  return items.map(withOptions).filter(asked);
}

function whole(items: readonly Item[]): Question[] {
  if (items.length <= MAX_WHOLE_ITEMS) return askable(items);
  const problem = `A whole test asks up to ${MAX_WHOLE_ITEMS} items, and there are ${items.length}. Give an adaptive one.`;
  throw new InputError("too-many-items", problem);
}

function askable(items: readonly Item[]): Question[] {
  for (const field of ["text", "key"] as const) {
    const lacking = items.filter((item) => !item[field]).map(({ name }) => name);
    if (lacking.length === 0) continue;
    const problem = `To be given by link, every item needs a text and a key. There is no ${field} for ${quoteList(lacking)}. Add a column called "${field}", or fill it in.`;
    throw new InputError("missing-column", problem);
  }
  return items.map(({ name, text = "", key = "", options, points }) => ({
    name,
    text,
    key,
    options,
    points,
  }));
}
