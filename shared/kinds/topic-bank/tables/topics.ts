import { quote, quoteList } from "../../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../../contracts/files.ts";
import { isMissing } from "../../../tables/cells.ts";
import { retypedKey } from "../../../tables/names.ts";
import { cellError, errorAt, findColumn, readIds, readTable, type Table } from "../../../tables/table.ts";
import type { Bank } from "../bank.ts";
import { SHARE, valueAt } from "./values.ts";

export interface TopicsTable {
  readonly related: Bank["related"];
  readonly notices: readonly Notice[];
}

/** A row or column of the table, and the bank's topic that it names, if any. */
interface Line {
  readonly position: number;
  readonly name: string;
  readonly topic: number | undefined;
}

/** Rows and columns are matched to the bank's topics by name. One triangle is enough. */
export async function readTopics(file: SourceFile, topics: readonly string[]): Promise<TopicsTable> {
  const table = await readTable(file, { expected: ["topic", ...topics] });
  const nameColumn = findColumn(table, "topic") ?? 0;
  const topicByKey = new Map(topics.map((name, topic) => [retypedKey(name), topic]));
  const lineOf = (name: string, position: number): Line => ({
    position,
    name,
    topic: topicByKey.get(retypedKey(name)),
  });
  const rows = readIds(table, nameColumn, retypedKey).map(lineOf);
  const columns = table.header
    .map(lineOf)
    .filter(({ position, name }) => position !== nameColumn && name !== "");
  const notices = [...table.notices, ...matchNames(table, nameColumn, rows, columns, topics)];
  const related = readPairs(table, rows, columns, topics.length).map((row) =>
    [...row]
      .filter(([, relatedness]) => relatedness > 0)
      .map(([topic, relatedness]) => ({ topic, relatedness }))
      .sort((a, b) => a.topic - b.topic),
  );
  return { related, notices };
}

/** A name that the bank lacks is taken for a misspelling as long as some topic of the bank is left unnamed. */
function matchNames(
  table: Table,
  nameColumn: number,
  rows: Line[],
  columns: Line[],
  topics: readonly string[],
): Notice[] {
  for (const lines of [columns, rows]) {
    const unknown = lines.find(({ topic }) => topic === undefined);
    const unnamed = unnamedTopics(lines, topics);
    if (!unknown || unnamed.length === 0) continue;
    const problem = `the bank has no topic ${quote(unknown.name)}. Remove it, or rename it to a topic that is missing here: ${quoteList(unnamed)}.`;
    throw lines === rows
      ? cellError(table, unknown.position, nameColumn, "unknown-topic", problem)
      : errorAt(table, table.headerRow, unknown.position, "unknown-topic", problem);
  }
  const lines = [...columns, ...rows];
  const unknownNames = [...new Set(lines.filter(({ topic }) => topic === undefined).map(({ name }) => name))];
  const unnamed = unnamedTopics(lines, topics);
  const notices: Notice[] = [];
  if (unknownNames.length > 0) {
    const message = `${table.file}: passed over ${quoteList(unknownNames)}, on which the bank has no items.`;
    notices.push({ code: "topic-without-items", message });
  }
  if (unnamed.length > 0) {
    const message = `${table.file} leaves out ${quoteList(unnamed)}, taken as related to no other topic.`;
    notices.push({ code: "unrelated-topic", message });
  }
  return notices;
}

function unnamedTopics(lines: readonly Line[], topics: readonly string[]): string[] {
  const named = new Set(lines.map(({ topic }) => topic));
  return topics.filter((_, topic) => !named.has(topic));
}

function readPairs(table: Table, rows: Line[], columns: Line[], topicCount: number): Map<number, number>[] {
  const pairs = Array.from({ length: topicCount }, () => new Map<number, number>());
  for (const { position: index, topic, name } of rows) {
    for (const { position: column, topic: other } of columns) {
      if (topic === undefined || other === undefined || isMissing(table.rows[index][column])) continue;
      const relatedness = valueAt(table, index, column, SHARE);
      const expected = topic === other ? 1 : (pairs[topic].get(other) ?? relatedness);
      if (relatedness !== expected) {
        const problem =
          topic === other
            ? `${relatedness} relates ${quote(name)} to itself. Write 1, or nothing.`
            : `${relatedness} differs from the ${expected} given for the same two topics above. Make them equal, or empty one.`;
        throw cellError(table, index, column, "bad-value", problem);
      }
      if (topic === other) continue;
      pairs[topic].set(other, relatedness);
      pairs[other].set(topic, relatedness);
    }
  }
  return pairs;
}
