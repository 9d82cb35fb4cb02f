import { InputError, parseInput, quote, quoteList } from "../contracts/errors.ts";
import type { Query } from "../contracts/replier.ts";
import { parseNumber } from "./cells.ts";
import { namingColumns } from "./columns.ts";
import { nameKey } from "./names.ts";
import { columnSettings, type Reading, type ReadingSettings, type Role } from "./reading.ts";
import type { Heading, Rows } from "./rows.ts";
import { titleAt } from "./table.ts";

/** The roles that the settings or the release give to columns, before anything is guessed. */
export type Assigned = ReadonlyMap<number, { readonly role: Role; readonly why: "setting" | "release" }>;

/** A table with what the user has said about it. */
export interface Source extends Rows {
  readonly assigned: Assigned;
  readonly settings: ReadingSettings;
}

export type Roles = Partial<Record<Role, readonly (number | undefined)[]>>;

const STUDENT_ROLES: readonly Role[] = ["id", "name", "group", "final"];

/** A column that the settings name must be there. A release's reading applies as far as it fits. */
export function assignColumns(
  heading: Heading,
  { columns = {}, reading, mayLackColumns }: ReadingSettings,
): Assigned {
  const places = new Map(
    heading.header.map((_, column) => [nameKey(titleAt(heading, column)), column] as const).reverse(),
  );
  const columnOf = (title: string): number => places.get(nameKey(title)) ?? -1;
  const named = Object.entries(columns);
  const absent = named.find(([title, role]) => columnOf(title) === -1 && role !== "ignore");
  if (absent && !mayLackColumns) {
    const problem = `the columns setting names ${quote(absent[0])}, but the header has ${quoteList(heading.header, 10)}. Correct the setting.`;
    throw new InputError("missing-column", problem, { file: heading.file, row: heading.headerRow });
  }
  const assigned = new Map<number, { role: Role; why: "setting" | "release" }>();
  const fits = reading !== undefined && isAlike(heading, reading, columnOf);
  for (const { title, role, why } of reading?.columns ?? []) {
    // Items are found by their names, and a platform's columns by its layout.
    const isOfStudent = STUDENT_ROLES.includes(role);
    const isKept =
      why === "setting" ? fits || reading?.layout !== "long" : fits && (isOfStudent || !reading?.platform);
    const isItem = role === "mark" && reading?.layout !== "long";
    const isRenamed = role !== "ignore" && named.some(([, other]) => other === role);
    if (isKept && !isItem && !isRenamed)
      assigned.set(columnOf(title), { role, why: why === "setting" ? why : "release" });
  }
  for (const [title, role] of named) assigned.set(columnOf(title), { role, why: "setting" });
  assigned.delete(-1);
  return assigned;
}

/** Whether a file names its students and items as the release's own did, and offers no new way to. */
function isAlike({ header }: Heading, { columns }: Reading, columnOf: (title: string) => number): boolean {
  const kept = new Set(columns.map(({ title }) => columnOf(title)));
  const isThere = ({ title, role }: Reading["columns"][number]): boolean =>
    (role !== "id" && role !== "item") || columnOf(title) !== -1;
  return columns.every(isThere) && (namingColumns(header)[0] ?? []).every((column) => kept.has(column));
}

/** Whether the user gave this column its role, which no guess may then overrule. */
export function isSetByUser(assigned: Assigned, column: number): boolean {
  return assigned.get(column)?.why === "setting";
}

export function columnsAs(assigned: Assigned, role: Role): number[] {
  return [...assigned].flatMap(([column, given]) => (given.role === role ? column : []));
}

/** A column keeps the first of `roles` that lists it. One that none lists was left out. */
export function describeReading(
  source: Heading & Pick<Source, "assigned">,
  { layout, platform }: Omit<Reading, "columns">,
  roles: Roles,
): Reading {
  const taken = new Map<number | undefined, Role>();
  for (const [role, columns] of Object.entries(roles).reverse())
    for (const column of columns) taken.set(column, role as Role);
  const columns = source.header.map((_, column) => {
    const given = source.assigned.get(column);
    const role = given?.why === "setting" ? given.role : (taken.get(column) ?? "ignore");
    const why = given?.role === role ? given.why : platform ? "platform" : "found";
    return { title: titleAt(source, column), role, why } as const;
  });
  return { layout, ...(platform && { platform }), columns };
}

/** How to read a later file: as the release's own, with the corrections that a call's options make. */
export function laterSettings<Settings extends ReadingSettings>(
  settings: Settings,
  reading: Reading | undefined,
  options: Query["options"] = {},
): Settings {
  const { columns, missing = settings.missing } = parseInput(columnSettings, options, "bad-settings");
  return { ...settings, reading, columns, missing };
}

/** Tells a number above 1 that is no code for a missing answer, which shows that an item's marks are points. */
export function aboveOneTest(settings: ReadingSettings): (text?: string) => boolean {
  const isCode = missingTest(settings);
  return (text = "") => text !== "1" && text !== "0" && (parseNumber(text) ?? 0) > 1 && !isCode(text);
}

/** Tells the codes of the `missing` setting, however a number is spelled. */
export function missingTest({ missing = [] }: ReadingSettings): (text: string) => boolean {
  const keyOf = (text: string): string | number => parseNumber(text) ?? nameKey(text);
  const codes = new Set(missing.map((code) => keyOf(String(code))));
  return (text) => codes.size > 0 && codes.has(keyOf(text));
}
