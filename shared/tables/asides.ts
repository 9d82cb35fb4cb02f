import { sum } from "../numerics/statistics.ts";
import { type Cells, cellAt, columnValues, filledCells, isMissing, parseNumber } from "./cells.ts";
import { parseFlag, parseMark } from "./marks.ts";

const SUMMARY =
  /^(?:(?:class|overall|grand|group|item|column) )?(?:(?:sub)?totals?|sum|average|avg|mean|median|count|std\.? ?dev|standard deviation|minimum|maximum|(?:%|percent(?:age)?|number|n) (?:correct|right)|p-value|summe|gesamt|mittelwert|durchschnitt|moyenne|somme|promedio|m[eé]dia|suma|soma|totale|totaal|gemiddelde|keskiarvo|medelvärde|gjennomsnitt|średnia|razem|průměr|átlag|ortalama|среднее|итого|平均|合計|合计)(?: (?:score|marks?|points|grade|correct))?(?: ?\(.*\))? ?:?$/i;
/** As in "Average of class 7B". It may also be an entry's name, so the figures decide. */
const NAMES_AVERAGE = /\b(?:average|avg|mittelwert|durchschnitt|moyenne|promedio|gemiddelde)\b/i;
/** Of ones and zeros, these summaries are ones and zeros too. */
const PICKS_A_VALUE = /median|imum|dev/i;
/** Summary words that are also people's names. */
const RARE_NAME = /^(?:sum|mean|media|suma|soma)$/i;
const COMMON_NAME = /^(?:max|min|sd|n)\.?:?$/i;
const NOTE = /^(?:#\s|\*|\/\/|(?:notes?|source|legend|exported|generated|printed|downloaded|end of)\b)/i;
/** A rule, a dash or a code fence. */
const DECORATION = /^(?:[-–—=_~:*.]+|```\w*)$/;
const MAX_FOOTERS = 3;
const MIN_SUMMARISED_ROWS = 4;

/** What stands directly above a row. */
export type Above = "entry" | "gap" | "aside";

/** Tells the rows that people add to a table, such as averages and notes, from its entries. */
export type AsideTest = (cells: Cells, firstFilled: number, above: Above) => boolean;

/** `sample` shows what an entry looks like. */
export function asideTest(header: Cells, sample: readonly Cells[]): AsideTest {
  const entries = sample.filter((cells) => filledCells(cells).length > 1);
  const maxWords = Math.max(1, ...entries.map((cells) => wordCount(cellAt(cells, 0))));
  const mayHaveNotes = header.length > 1 && entries.length > 0 && maxWords <= 4;
  // A table such as topic by topic names its rows after its columns, and a topic may be "mean".
  const isSquare = entries.length > 0 && header.includes(cellAt(entries[0], 0), 1);
  const isNamesake = namesakeTest(sample);
  return (cells, first, above) => {
    // Most rows start with an id like S001 or an address, which none of the tests below could take.
    const last = cells[first].charCodeAt(cells[first].length - 1);
    if (((last >= 48 && last <= 57) || cells[first].includes("@")) && !cells[first].includes(" "))
      return false;
    const label = cells[first].trim();
    const isAverage = label.includes(" ") && NAMES_AVERAGE.test(label) && cells.some(isFraction);
    if (isAverage || SUMMARY.test(label) || (above !== "entry" && COMMON_NAME.test(label))) {
      if (isSquare && header.includes(label)) return false;
      return isSummary(label, filledCells(cells).slice(1), above) && !isNamesake(cells, first);
    }
    if (DECORATION.test(label)) return filledCells(cells).every((text) => DECORATION.test(text));
    if (!mayHaveNotes || cellAt(cells, first + 1) !== "" || !label.includes(" ")) return false;
    if (filledCells(cells).length > 1) return false;
    const extraWords = wordCount(label) - maxWords;
    return NOTE.test(label) || (above === "entry" ? extraWords > 1 && isProse(label) : extraWords > 0);
  };
}

/** The point after an initial or "Jr" belongs to a name. */
function isProse(text: string): boolean {
  return /[:.\d]/.test(text.replace(/(?<!\p{L})(?:\p{Lu}|Jr|Sr|St)\./gu, ""));
}

function isFraction(text: string): boolean {
  return !Number.isInteger(parseMark(text) ?? 0);
}

/**
 * Finds an entry that is merely called "Total" or "Average". It holds only ones and zeros, and either
 * stands between other entries or is not what their sums or rounded means would be.
 */
function namesakeTest(sample: readonly Cells[]): (cells: Cells, first: number) => boolean {
  const isEntry = (cells: Cells = []): boolean => {
    const [label, value] = filledCells(cells);
    return value !== undefined && !SUMMARY.test(label) && !COMMON_NAME.test(label);
  };
  const entries = sample.filter(isEntry);
  const enclosed = new Set(
    sample
      .filter((cells, at) => !isEntry(cells) && isEntry(sample[at - 1]) && isEntry(sample[at + 1]))
      .map((cells) => filledCells(cells)[0]),
  );
  const totals: Totals[] = [];
  const restates = (figure: number, column: number): boolean => {
    totals[column] ??= totalsOf(entries, column);
    const { total, count } = totals[column];
    return count === 0 || figure === total || Math.abs(figure - total / count) < 0.6;
  };
  return (cells, first) => {
    const label = cellAt(cells, first);
    const flags = cells.map((_, column) => (column > first ? parseFlag(cellAt(cells, column)) : null));
    if (PICKS_A_VALUE.test(label) || COMMON_NAME.test(label) || flags.includes(undefined)) return false;
    return flags.some(
      (flag, column) => flag !== null && (enclosed.has(label) || !restates(Number(flag), column)),
    );
  };
}

interface Totals {
  readonly total: number;
  readonly count: number;
  readonly highest: number;
}

function totalsOf(rows: readonly Cells[], column: number): Totals {
  const values = columnValues(rows, column).flatMap((text) => parseMark(text) ?? []);
  return { total: sum(values), count: values.length, highest: Math.max(...values) };
}

function isSummary(label: string, values: readonly string[], above: Above): boolean {
  const isName = RARE_NAME.test(label) || COMMON_NAME.test(label);
  const isFlag = (text: string): boolean => parseFlag(text) !== undefined;
  if (isName) return values.every(isFigure) && (above === "aside" || !values.every(isFlag));
  // A remark may follow the figures.
  const figures = values.slice(0, values.findLastIndex(isFigure) + 1);
  return figures.every(isFigure) && (figures.length === values.length || !figures.every(isFlag));
}

function isFigure(text: string): boolean {
  return isMissing(text) || /^[#=]/.test(text) || parseNumber(text.replace(/%$/, "")) !== undefined;
}

function wordCount(text: string): number {
  return text.split(/\s+/).length;
}

/** How many of a whole table's last rows are its columns' averages or sums, under any label or none. */
export function computedFooterCount(rows: readonly Cells[]): number {
  for (let count = Math.min(MAX_FOOTERS, rows.length - MIN_SUMMARISED_ROWS); count > 0; count--) {
    const entries = rows.slice(0, -count);
    if (rows.slice(-count).every((cells) => summarises(cells, entries))) return count;
  }
  return 0;
}

function summarises(cells: Cells, entries: readonly Cells[]): boolean {
  const figures = [...cells.keys()].filter((column) => parseMark(cellAt(cells, column)) !== undefined);
  const shape = shapeOf(cellAt(cells, 0));
  const isId = shape.includes("0") && entries.some((entry) => shapeOf(cellAt(entry, 0)) === shape);
  const isLabelled = filledCells(cells).length - figures.length <= 1 && !isId;
  if (!isLabelled || figures.length < 2) return false;
  let isNovel = false;
  const agrees = figures.every((column) => {
    const figure = parseMark(cellAt(cells, column)) ?? 0;
    const { total, count, highest } = totalsOf(entries, column);
    const decimals = /[.,](\d+)/.exec(cells[column])?.[1].length ?? 2;
    isNovel ||= !Number.isInteger(figure) || figure > highest;
    return [total, total / count, total / entries.length].some(
      (computed) => Math.abs(figure - computed) <= 0.51 * 10 ** -decimals,
    );
  });
  return agrees && isNovel;
}

/** "S001" and "T17" have one shape, and "Class 7B" another. */
function shapeOf(label: string): string {
  return label.replace(/\p{L}+/gu, "a").replace(/\d+/g, "0");
}
