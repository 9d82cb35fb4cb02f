import { quoteList } from "../../contracts/errors.ts";
import { type Cells, cellAt, columnValues, parseNumber } from "../cells.ts";
import type { FileItem, Layout } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import {
  columnHolds,
  creditAt,
  exportNotice,
  type Group,
  identity,
  isNumber,
  numberedGroups,
  numberedItem,
  titledIds,
  unlessSkipped,
} from "./structure.ts";

const [BUBBLE, KEY, EARNED, LAST] = [0, 1, 2, 3];
/** In the usual header: the school's id, ZipGrade's own, and the name. */
const USUAL_IDS = [[5], [4], [2, 3]];
const USUAL_LEADING_COLUMNS = 12;

/**
 * ZipGrade's full export: the bubble, the key and the points, then the full marks (from the phone)
 * or a verdict (from the web: C for correct).
 */
export function zipGrade(rows: Rows): Layout | undefined {
  const { size, groups } = numberedGroups(rows.header);
  if (size !== 4) return undefined;
  // An answer sheet may have more rows of bubbles than the quiz has questions.
  const used = groups.filter(({ column }) => columnValues(rows.sample, column + KEY).length > 0);
  const isBubbled = ({ column }: Group): boolean =>
    columnHolds(rows, column + KEY, (text) => /^[A-Z]+$/.test(text));
  if (!used.some(isBubbled) || !used.every(({ column }) => columnHolds(rows, column + EARNED, isNumber)))
    return undefined;
  const first = groups[0].column;
  const ways = first === USUAL_LEADING_COLUMNS ? USUAL_IDS : titledIds(rows, first);
  const { keys, points } = survey(rows, used, first - 1);
  const versions = new Set(keys.values()).size > 1 ? [...keys.keys()].sort() : [];
  const items =
    versions.length > 0
      ? versions.flatMap((version) => itemsOf(rows, used, version))
      : itemsOf(rows, used, undefined, [...keys.keys()]);
  const notices = [exportNotice(rows, "ZipGrade", ways)];
  if (versions.length > 0) {
    const message = `${rows.file}: the key versions ${quoteList(versions)} may order the questions differently, so each has items of its own, such as "${items[0].name}".`;
    notices.push({ code: "key-versions", message });
  }
  return {
    ...identity(ways),
    items,
    notices,
    attemptOf: () => Number.NaN,
    scoring: () => ({
      points: items.map((_, item) => points[item % used.length] || undefined),
      score: (cells, row, record) => {
        const offset = used.length * Math.max(0, versions.indexOf(cellAt(cells, first - 1)));
        used.forEach(({ column }, item) => {
          if (cellAt(cells, column + KEY) !== "")
            record(
              offset + item,
              creditIn(rows, row, cells, column, points[item]),
              cellAt(cells, column + BUBBLE),
            );
        });
      },
    }),
  };
}

/** Each version's key, and each question's full marks where a row shows them. */
function survey(
  rows: Rows,
  groups: readonly Group[],
  versionColumn: number,
): { keys: Map<string, string>; points: number[] } {
  const keys = new Map<string, string>();
  const points = groups.map(() => 0);
  const hasVersions =
    versionColumn === USUAL_LEADING_COLUMNS - 1 || /version/i.test(rows.header[versionColumn] ?? "");
  rows.forEach((cells) => {
    const version = hasVersions ? cellAt(cells, versionColumn) : "";
    if (!keys.has(version)) keys.set(version, groups.map(({ column }) => cellAt(cells, column + KEY)).join());
    groups.forEach(({ column }, item) => {
      const shown = cellAt(cells, column + (cellAt(cells, column + LAST) === "C" ? EARNED : LAST));
      points[item] = Math.max(points[item], parseNumber(shown) ?? 0);
    });
  });
  return { keys, points };
}

function itemsOf(
  { header }: Rows,
  groups: readonly Group[],
  version: string | undefined,
  seen: readonly string[] = [],
): FileItem[] {
  return groups.map(({ number, column }) => {
    const item = numberedItem(number, header[column]);
    const inVersion = (name: string): string => `${item.name} (${name || "A"})`;
    return version === undefined
      ? { ...item, aliases: seen.map(inVersion) }
      : { ...item, name: inVersion(version) };
  });
}

function creditIn(rows: Rows, row: number, cells: Cells, column: number, points: number): number {
  const last = cellAt(cells, column + LAST);
  if (last === "C") return 1;
  const earned = cellAt(cells, column + EARNED);
  // Points without the verdict C are partial credit. If nobody earned full marks, its share is unknown.
  const possible =
    parseNumber(last) || (points > (parseNumber(earned) ?? 0) ? points : Number.MAX_SAFE_INTEGER);
  return unlessSkipped(cells, column + BUBBLE, creditAt(rows, row, column + EARNED, earned, possible));
}
