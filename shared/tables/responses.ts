import { quote, unlessInInput } from "../contracts/errors.ts";
import type { Notice, SourceFile } from "../contracts/files.ts";
import type { Ids, Responses, Students } from "../contracts/responses.ts";
import { cellAt } from "./cells.ts";
import { RESPONSES_TITLES } from "./columns.ts";
import { MAX_ITEMS, MAX_ROWS, tooLarge } from "./limits.ts";
import { retypedKey } from "./names.ts";
import { platformLayout } from "./platforms/recognise.ts";
import { POINTS_ROW } from "./points.ts";
import type { Reading, ReadingSettings } from "./reading.ts";
import { collectResponses } from "./responses/collect.ts";
import { checkKeys } from "./responses/key-checks.ts";
import { type FileItem, type KnownItem, type Layout, type Quiz, typedKey } from "./responses/layout.ts";
import { longLayout } from "./responses/long.ts";
import { markingNotices, withMarking } from "./responses/marking.ts";
import { matchItems } from "./responses/matching.ts";
import { checkTotals } from "./responses/totals.ts";
import { wideLayout } from "./responses/wide.ts";
import { openRows } from "./rows.ts";
import { type MarkingSettings, markingSettings } from "./settings.ts";
import { assignColumns, describeReading } from "./source.ts";
import { noRows, requireFewRows } from "./table.ts";

export interface ResponseTable extends Students {
  readonly items: string[];
  readonly responses: Responses;
  /** What each item's marks were out of. */
  readonly points: number[];
  /** The items with what this file adds to them, so that a later file is scored alike whoever is in it. */
  readonly remembered: KnownItem[];
  readonly reading: Reading;
  readonly notices: Notice[];
}

export type ResponseSettings = Partial<MarkingSettings> & ReadingSettings;

export interface ResponseOptions {
  /** The result's items, in order. One that the file lacks is unanswered; one that only the file has is an error. */
  readonly items?: readonly KnownItem[];
  readonly marking?: ResponseSettings;
}

/** Reads students' answers from a plain table or a learning platform's export. */
export async function readResponses(file: SourceFile, options: ResponseOptions = {}): Promise<ResponseTable> {
  const { quiz, layout } = await openQuiz(file, options.items, options.marking);
  const shown = layout.items.filter((item) => !isLeftOut(quiz, item));
  const matched = options.items
    ? matchItems(quiz, shown, options.items)
    : { places: [...shown.keys()], notices: [] };
  const placeOf = new Map(shown.map((item, at) => [item, matched.places[at]]));
  const places = layout.items.map((item) => placeOf.get(item) ?? -1);
  const known = places.map((place) =>
    place === -1 ? { name: "", hasNoSkill: true } : options.items?.[place],
  );
  const scoring = layout.scoring(known);
  const remembered: KnownItem[] = [...(options.items ?? shown.map(({ name }) => ({ name })))];
  const items = remembered.map(({ name }) => name);
  const collected = collectResponses(quiz, { layout, scoring, places, itemCount: items.length });
  places.forEach((place, item) => {
    if (place !== -1) remembered[place] = remember(remembered[place], layout, item, scoring.points[item]);
  });
  const marking = markingSettings.parse(options.marking ?? {});
  const pointsAt = (place: number): number =>
    scoring.points[places.indexOf(place)] ?? remembered[place].points ?? 1;
  return {
    ...{ ...collected, items, remembered, reading: readingOf(quiz, layout) },
    responses: withMarking(collected.responses, marking),
    points: items.map((_, place) => pointsAt(place)),
    notices: [
      ...layoutNotices(quiz, layout),
      ...matched.notices,
      ...(scoring.notices ?? []),
      ...collected.notices,
      ...(layout.itemOf ? alikeIdNotices(quiz.file, collected.ids) : []),
      ...checkKeys(quiz, layout, scoring, known),
      ...checkTotals(quiz, layout, scoring),
      ...markingNotices(collected.responses, quiz.file, items, marking),
    ],
  };
}

/** The items that a responses file shows. None if it has a fault, which reading it will report. */
export async function itemsShown(file: SourceFile, settings?: ReadingSettings): Promise<readonly FileItem[]> {
  const opened = await openQuiz(file, [], settings).catch(unlessInInput);
  return opened?.layout.items.filter((item) => !isLeftOut(opened.quiz, item)) ?? [];
}

export interface Outline extends Students {
  /** With the file's own keys and points, where it has them. */
  readonly items: readonly FileItem[];
  readonly reading: Reading;
  readonly notices: Notice[];
}

/** A responses file's students and items. Nothing is scored, so chosen options need no key yet. */
export async function outlineResponses(file: SourceFile, settings?: ReadingSettings): Promise<Outline> {
  const { quiz, layout } = await openQuiz(file, undefined, settings, true);
  const {
    responses: _,
    notices,
    ...students
  } = collectResponses(quiz, {
    layout,
    scoring: { points: [], score: () => {} },
    places: [...layout.items.keys()],
    itemCount: layout.items.length,
  });
  return {
    ...students,
    items: layout.items.filter((item) => !isLeftOut(quiz, item)),
    reading: readingOf(quiz, layout),
    notices: [...layoutNotices(quiz, layout), ...notices],
  };
}

async function openQuiz(
  file: SourceFile,
  known: readonly KnownItem[] = [],
  settings: ReadingSettings = {},
  isOutline = false,
): Promise<{ quiz: Quiz; layout: Layout }> {
  const rows = await openRows(file, {
    expected: [...RESPONSES_TITLES, ...Object.keys(settings.columns ?? {})],
    keeps: (cells) => POINTS_ROW.test(cellAt(cells, 0)),
    untitled: settings.matchByPosition ? (number) => `Q${number}` : undefined,
  });
  if (rows.sample.length === 0) throw noRows(rows);
  const quiz = { ...rows, known, settings, isOutline, assigned: assignColumns(rows, settings) };
  const long = longLayout(quiz);
  if (long) return { quiz, layout: long };
  requireFewRows(rows, MAX_ROWS);
  const layout = platformLayout(quiz) ?? wideLayout(quiz);
  if (layout.items.length > MAX_ITEMS) throw tooLarge("items", MAX_ITEMS, { file: rows.file });
  return { quiz, layout };
}

/** An export's question that the user gave another role. */
function isLeftOut({ assigned }: Quiz, { column = -1 }: FileItem): boolean {
  const { role, why } = assigned.get(column) ?? {};
  return why === "setting" && role !== "mark" && role !== "answer";
}

function remember(known: KnownItem, { items, platform }: Layout, item: number, points?: number): KnownItem {
  const { text, key, hasPictures } = items[item];
  // A platform's right answer may differ from student to student, and comes with each file.
  const own = { ...(!known.text && text && { text }), ...(!typedKey(known) && !platform && key && { key }) };
  const fromFile = (["text", "key"] as const).filter((field) => field in own);
  return {
    ...{ ...known, ...own },
    ...(fromFile.length > 0 && { fromFile }),
    ...(hasPictures !== undefined && { hasPictures }),
    ...(points !== undefined && (points !== 1 || platform) && { points }),
    ...(points !== undefined && points !== 1 && { marksArePoints: true }),
  };
}

function readingOf(quiz: Quiz, { students, roles, platform, itemOf }: Layout): Reading {
  const { id, name, group } = students;
  return describeReading(quiz, { layout: itemOf ? "long" : "wide", platform }, { id, name, group, ...roles });
}

/** Nobody types a longer table by hand. */
const MAX_TYPED_IDS = 5000;

/** Where an id recurs in every row, one slip makes two students of one. Platforms' ids may truly differ so little. */
function alikeIdNotices(file: string, all: Ids): Notice[] {
  if (all.length > MAX_TYPED_IDS) return [];
  const ids = [...all];
  const firsts = new Map(ids.toReversed().map((id) => [retypedKey(id), id]));
  const alike = ids.find((id) => firsts.get(retypedKey(id)) !== id);
  if (alike === undefined) return [];
  const message = `${file}: ${quote(firsts.get(retypedKey(alike)) ?? "")} and ${quote(alike)} were read as two students. If they are one, spell the id alike in every row.`;
  return [{ code: "alike-ids", message }];
}

function layoutNotices({ file, header }: Quiz, { platform, students, notices = [] }: Layout): Notice[] {
  const titles = students.id.map((column) => quote(header[column])).join(" and ");
  const naming = titles
    ? `with students named by ${titles}`
    : "in which nothing names the students, so rows stand for them";
  const message = `${file}: read as an export from ${platform}, ${naming}.`;
  return platform ? [{ code: "platform-export", message }, ...notices] : [...notices];
}
