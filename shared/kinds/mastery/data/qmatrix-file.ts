import { InputError, quote, quoteList } from "../../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../../contracts/files.ts";
import { type Cells, filledCells, isMissing, parseNumber } from "../../../tables/cells.ts";
import { ITEM_TITLES, KEY_TITLES, TEXT_TITLES } from "../../../tables/columns.ts";
import { MAX_ITEMS, MAX_SKILLS, tooLarge } from "../../../tables/limits.ts";
import { parseFlag, parseMark } from "../../../tables/marks.ts";
import { counted, nameKey, retypedKey, titleKey } from "../../../tables/names.ts";
import type { KnownItem } from "../../../tables/responses/layout.ts";
import { readTable, shortRow, type Table } from "../../../tables/table.ts";
import { type Field, type QMatrixHints, SKILL_TITLES, viewOf } from "./qmatrix-view.ts";

interface Requirements {
  readonly skills: string[];
  /** Per item, its skills' indices in ascending order. An item may have none, and a skill no item. */
  readonly itemSkills: number[][];
  readonly notices: Notice[];
  /** The columns that play no part, which an editor has to keep. Beside a list of skills they may hold anything. */
  readonly remarks?: { readonly fields: readonly Field[]; readonly besideList: boolean };
}

export interface NamedQMatrix extends Requirements {
  readonly items: KnownItem[];
}

const POINTS_TITLES = ["points", "marks", "maxpoints", "maxmarks", "fullpoints", "fullmarks"];
const TOTAL_TITLES = /^(?:totals?|sum|count)$/;
const REMARK_TITLES = /^(?:id|#|no|notes?|comments?|remarks?|topic|difficulty|level|type|seconds)$/;
const TICK = /^[x×*•]$/i;

/** Reads which skills each item needs: a column per skill or a list of skills, with items down or across. */
export async function readQMatrix(file: SourceFile, hints: QMatrixHints = {}): Promise<NamedQMatrix> {
  const table = await readTable(file, {
    expected: [...ITEM_TITLES, ...SKILL_TITLES, "id"],
    keeps: isSkillRow,
    untitled: (column) => `skill${column}`,
  });
  const view = await viewOf(table, hints);
  if (view.items.length > MAX_ITEMS) throw tooLarge("items", MAX_ITEMS, { file: file.name });

  const list = view.fields.find(isSkillList);
  const find = (titles: readonly string[]): Field | undefined =>
    view.fields.find(
      (field) => titles.includes(titleKey(field.name)) && (list || !isSkillDespiteTitle(field)),
    );
  const [text, key, points] = [TEXT_TITLES, KEY_TITLES, POINTS_TITLES].map(find);
  const rest = view.fields.filter((field) => field !== text && field !== key && field !== points);
  const { notices, ...requirements } = list
    ? listedSkills(table, list, rest)
    : tickedSkills(table, view.items.length, rest);
  if (requirements.skills.length > MAX_SKILLS) throw tooManySkills(table);
  if (requirements.itemSkills.every((needed) => needed.length === 0)) {
    const problem =
      'no item needs any skill. Give each skill a column with 1 for the items that need it, or list each item\'s skills in a column called "skills".';
    throw new InputError("no-skills", problem, { file: file.name, row: table.headerRow });
  }

  const items = view.items.map((name, item) => ({
    name,
    ...(text?.values[item] ? { text: text.values[item] } : {}),
    ...(key?.values[item] ? { key: key.values[item] } : {}),
    ...(points?.values[item] ? { points: pointsOf(points, item) } : {}),
    ...(requirements.itemSkills[item].length === 0 && { hasNoSkill: true }),
  }));
  if (view.isTransposed) {
    notices.push({
      code: "transposed",
      message: `${file.name}: read the columns as items and the rows as skills.`,
    });
  }
  return {
    items,
    ...requirements,
    notices: [...table.notices, ...notices, ...(list ? [] : tickedKeyNotices(table, key))],
  };
}

function isTick(text: string): boolean | undefined {
  if (text === "" || /^[-–—]$/.test(text)) return false;
  return TICK.test(text) || (parseFlag(text) ?? undefined);
}

/** A statistics exam has skills called "mean" and "median", which elsewhere are summaries. */
function isSkillRow(cells: Cells): boolean {
  const [name, ...values] = filledCells(cells);
  return !/total/i.test(name) && values.length > 0 && values.every((text) => isTick(text) !== undefined);
}

/** A reading test may have a skill called "text", and a geometry test "points". */
function isSkillDespiteTitle({ name, values }: Field): boolean {
  const holdsTicks = values.some(isTick) && values.every((text) => isTick(text) !== undefined);
  if (!holdsTicks || TEXT_TITLES.includes(titleKey(name))) return holdsTicks;
  return !KEY_TITLES.includes(titleKey(name)) && !values.every((text) => text === "1");
}

/** The title is reserved, as true-or-false items may be keyed 1 and 0, but a music test may mean a skill. */
function tickedKeyNotices({ file }: Table, key: Field | undefined): Notice[] {
  if (!key?.values.includes("1") || key.values.some((text) => !/^[01]?$/.test(text))) return [];
  const message = `${file}: ${quote(key.name)} was read as the items' right answers. If it is a skill, give it another name.`;
  return [{ code: "key-or-skill", message }];
}

function isSkillList({ name, values }: Field): boolean {
  const isPlural = titleKey(name).endsWith("s") && !values.includes("0");
  return (
    SKILL_TITLES.includes(titleKey(name)) && (isPlural || values.some((text) => isTick(text) === undefined))
  );
}

function pointsOf(field: Field, item: number): number {
  const points = parseNumber(field.values[item]) ?? 0;
  if (points > 0) return points;
  throw field.error(
    item,
    "bad-value",
    `${quote(field.values[item])} is not a number above 0. Give the item's full marks.`,
  );
}

function listedSkills(table: Table, list: Field, fields: readonly Field[]): Requirements {
  const separator = separatesWithCommas(list.values) ? /[,\n]/ : /[;|\n]/;
  const skills: string[] = [];
  const places = new Map<string, number>();
  const placeOf = (name: string): number => {
    const key = retypedKey(name);
    if (!places.has(key)) places.set(key, skills.push(name) - 1);
    return places.get(key) ?? 0;
  };
  const itemSkills = list.values.map((cell) =>
    [...new Set((namesInCode(cell) ?? namesIn(cell, separator)).map(placeOf))].sort(
      (one, other) => one - other,
    ),
  );
  const others = fields.filter((field) => field !== list);
  const untitled = others.find(({ name, values }) => name === "" && values.some(Boolean));
  if (untitled) throw untitledError(untitled);
  return { skills, itemSkills, ...setAside(table, others, true) };
}

/** A list as Python, NumPy or R prints it: `[4, 6]`, `[4 6]`, `['a', 'b']` or `c(4, 6)`. */
function namesInCode(cell: string): string[] | undefined {
  const inner = /^(?:[[{]|c?\()([^[\]{}]*)[\]})]$/.exec(cell)?.[1];
  if (inner === undefined || /^\(.*\).*\(/.test(cell)) return undefined;
  const quoted = [...inner.matchAll(/'([^']*)'|"([^"]*)"/g)].map(([, single, double]) => single ?? double);
  return quoted.length > 0 ? quoted : namesIn(inner, /^[\d\s]+$/.test(inner) ? /\s+/ : /[,;]/);
}

function namesIn(cell: string, separator: RegExp): string[] {
  return cell
    .split(separator)
    .map((name) => name.trim())
    .filter((name) => !isMissing(name));
}

/** A comma may be part of a skill's name. It separates names when one of them also occurs in another list. */
function separatesWithCommas(cells: readonly string[]): boolean {
  if (cells.some((cell) => /[;|]/.test(cell))) return false;
  const names = [...new Set(cells.map(nameKey))].flatMap((cell) => namesIn(cell, /,/));
  return new Set(names).size < names.length;
}

function tickedSkills(table: Table, itemCount: number, fields: readonly Field[]): Requirements {
  const columns = fields.filter((field) => !isRemark(field, fields));
  if (columns.length > MAX_SKILLS) throw tooManySkills(table);
  const itemSkills = Array.from({ length: itemCount }, (): number[] => []);
  columns.forEach((field, skill) => {
    if (field.name === "") throw untitledError(field);
    field.values.forEach((text, item) => {
      const isNeeded = isTick(text);
      if (isNeeded) itemSkills[item].push(skill);
      if (isNeeded !== undefined) return;
      throw field.error(
        item,
        "bad-value",
        `${quote(text)} is not 1 or 0. Write 1 if the item needs the skill, and 0 if not.`,
      );
    });
  });
  const { notices, ...aside } = setAside(
    table,
    fields.filter((field) => !columns.includes(field)),
    false,
  );
  const values = columns.flatMap((field) => field.values);
  const gaps = values.filter((text) => text === "").length;
  if (gaps > 0 && values.includes("0")) {
    const lastColumn = Math.max(...columns.map(({ name }) => table.header.indexOf(name)));
    const short = table.shortRows?.find(
      ({ cellCount }) => cellCount > 1 && (cellCount <= lastColumn || lastColumn === -1),
    );
    if (short) throw shortRow(table, short.row, short.cellCount);
    notices.push({
      code: "empty-cells",
      message: `${table.file}: read ${counted(gaps, "empty cell")} as 0.`,
    });
  }
  return { skills: columns.map(({ name }) => name), itemSkills, notices, ...aside };
}

/** A total, a topic or a comment beside the skills. */
function isRemark({ name, values }: Field, fields: readonly Field[]): boolean {
  const filled = values.filter((text) => text !== "");
  const title = titleKey(name);
  if (filled.length === 0) return name === "" || REMARK_TITLES.test(title);
  const strays = filled.filter((text) => isTick(text) === undefined);
  if (TOTAL_TITLES.test(title) && (strays.length > 0 || title.startsWith("total"))) {
    const ticksOf = (item: number): number =>
      fields.filter((other) => other.name !== name && isTick(other.values[item])).length;
    return (
      values.every((text, item) => parseNumber(text) === ticksOf(item)) || 2 * strays.length > filled.length
    );
  }
  if (REMARK_TITLES.test(title)) return strays.length > 0;
  return (
    strays.length === filled.length &&
    strays.length > 1 &&
    strays.every((text) => text.length > 1) &&
    strays.every((text) => parseMark(text) === undefined)
  );
}

function untitledError(field: Field): InputError {
  const item = field.values.findIndex((text) => text !== "");
  return field.error(
    item,
    "missing-title",
    `${quote(field.values[item])} stands in a column without a title. Name the column, or empty it.`,
  );
}

function tooManySkills({ file }: Table): InputError {
  return tooLarge("skills", MAX_SKILLS, { file }, "Merge skills, or split the exam.");
}

function setAside(
  { file }: Table,
  others: readonly Field[],
  besideList: boolean,
): Pick<Requirements, "notices" | "remarks"> {
  const fields = others.filter(({ name, values }) => name !== "" && values.some(Boolean));
  if (fields.length === 0) return { notices: [] };
  const message = `${file}: ${quoteList(fields.map(({ name }) => name))} did not count among the skills.`;
  return { notices: [{ code: "ignored-columns", message }], remarks: { fields, besideList } };
}
