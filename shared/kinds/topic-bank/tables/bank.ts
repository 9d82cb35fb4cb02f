import { InputError } from "../../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../../contracts/files.ts";
import { isMissing } from "../../../tables/cells.ts";
import { ITEM_TITLES, KEY_TITLES, TEXT_TITLES } from "../../../tables/columns.ts";
import { MAX_ITEMS, tooLarge } from "../../../tables/limits.ts";
import { nameKey, retypedKey } from "../../../tables/names.ts";
import {
  cellError,
  findColumn,
  readIds,
  readTable,
  requireColumn,
  type Table,
} from "../../../tables/table.ts";
import type { BankItem } from "../bank.ts";
import { MIN_TOPIC_ITEMS } from "../settings.ts";
import { optionColumns, optionKey, optionsAt } from "./options.ts";
import { type Allowed, DIFFICULTY, valueAt } from "./values.ts";

const SECONDS: Allowed = { accepts: (value) => value > 0, words: "a number of seconds above 0, or nothing" };

const POINTS: Allowed = { accepts: (value) => value > 0, words: "the full marks, above 0, or nothing" };

export interface BankTable {
  readonly items: readonly BankItem[];
  /** In order of first appearance, as first spelt. */
  readonly topics: readonly string[];
  readonly notices: readonly Notice[];
}

export async function readBank(file: SourceFile): Promise<BankTable> {
  const table = await readTable(file, {
    expected: ["item", "topic", "difficulty", "seconds", "text", "key"],
  });
  if (table.rows.length > MAX_ITEMS) throw tooLarge("items", MAX_ITEMS, { file: file.name });
  const names = readIds(table, requireColumn(table, "item", "id", ...ITEM_TITLES), nameKey);
  const [topicColumn, difficultyColumn] = ["topic", "difficulty"].map((name) => requireColumn(table, name));
  const detailsAt = detailReader(table);
  const topics: string[] = [];
  const topicByKey = new Map<string, number>();
  const items = table.rows.map((cells, index): BankItem => {
    const topicName = cells[topicColumn];
    if (topicName === "") {
      throw cellError(table, index, topicColumn, "bad-value", "the cell is empty. Name the item's topic.");
    }
    const topic = topicByKey.get(retypedKey(topicName)) ?? topics.push(topicName) - 1;
    topicByKey.set(retypedKey(topicName), topic);
    return {
      name: names[index],
      topic,
      difficulty: valueAt(table, index, difficultyColumn, DIFFICULTY),
      ...detailsAt(index),
    };
  });
  if (items.length < MIN_TOPIC_ITEMS) {
    throw new InputError("too-few-items", "a bank needs at least two items. Add more.", { file: file.name });
  }
  return { items, topics, notices: table.notices };
}

/** Reads an item's optional cells. */
function detailReader(table: Table): (index: number) => Partial<BankItem> {
  const columns = [["seconds"], ["points"], TEXT_TITLES, KEY_TITLES].map((titles) =>
    findColumn(table, ...titles),
  );
  const choices = optionColumns(table);
  return (index) => {
    const cells = table.rows[index];
    const [seconds, points, text, key] = columns.map((at) =>
      at !== undefined && cells[at] !== "" ? at : undefined,
    );
    const isGiven = (column?: number): column is number => column !== undefined && !isMissing(cells[column]);
    const options = optionsAt(table, index, choices);
    return {
      ...(isGiven(seconds) && { seconds: valueAt(table, index, seconds, SECONDS) }),
      ...(isGiven(points) && { points: valueAt(table, index, points, POINTS) }),
      ...(text !== undefined && { text: cells[text] }),
      ...(options.length > 0 && { options }),
      ...(key !== undefined && {
        key: options.length > 0 ? optionKey(table, index, key, options) : cells[key],
      }),
    };
  };
}
