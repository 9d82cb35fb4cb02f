import { InputError } from "../contracts/errors.ts";
import type { Notice, SourceFile } from "../contracts/files.ts";
import type { Responses, Students } from "../contracts/responses.ts";
import { cellAt } from "./cells.ts";
import { ITEM_TITLES, POINTS_ROW, STUDENT_TITLES } from "./columns.ts";
import { MAX_ITEMS, MAX_ROWS, tooLarge } from "./limits.ts";
import { platformLayout } from "./platforms/recognise.ts";
import { collectResponses } from "./responses/collect.ts";
import type { FileItem, KnownItem, Layout } from "./responses/layout.ts";
import { longLayout } from "./responses/long.ts";
import { markingNotices, withMarking } from "./responses/marking.ts";
import { matchItems } from "./responses/matching.ts";
import { wideLayout } from "./responses/wide.ts";
import { openRows, type RowOptions, type Rows } from "./rows.ts";
import { type MarkingSettings, markingSettings } from "./settings.ts";
import { noRows, requireFewRows } from "./table.ts";

export interface ResponseTable extends Students {
  readonly items: string[];
  readonly responses: Responses;
  /** What each item's marks were out of, and its key where the file gives one. */
  readonly points: number[];
  readonly keys: (string | undefined)[];

  readonly notices: Notice[];
}

export interface ResponseOptions {
  /** The result's items, in order. One that the file lacks is unanswered; one that only the file has is an error. */
  readonly items?: readonly KnownItem[];
  readonly marking?: Partial<MarkingSettings>;
}

const ROW_OPTIONS: RowOptions = {
  expected: [...STUDENT_TITLES, ...ITEM_TITLES, "timestamp"],
  keeps: (cells) => POINTS_ROW.test(cellAt(cells, 0)),
};

/** Reads students' answers from a plain table or a learning platform's export. */
export async function readResponses(file: SourceFile, options: ResponseOptions = {}): Promise<ResponseTable> {
  const known = options.items;
  const rows = await openRows(file, ROW_OPTIONS);
  const layout = recogniseLayout(rows, known ?? []);

  const { places, notices } = known
    ? matchItems(rows, layout.items, known)
    : { places: [...layout.items.keys()], notices: [] };
  const scoring = layout.scoring(places.map((place) => known?.[place]));
  const items = (known ?? layout.items).map(({ name }) => name);
  const marking = markingSettings.parse(options.marking ?? {});
  const collected = collectResponses(rows, { layout, scoring, places, itemCount: items.length });

  const points = items.map((_, place) => known?.[place].points ?? 1);

  const keys: (string | undefined)[] = [];
  places.forEach((place, item) => {
    points[place] = scoring.points[item] ?? points[place];
    keys[place] = scoring.keys?.[item];
  });
  const all = [layout.notices, notices, scoring.notices, collected.notices].flatMap((some) => some ?? []);
  all.push(...markingNotices(collected.responses, rows.file, items, marking));
  return {
    ...collected,
    responses: withMarking(collected.responses, marking),
    items,
    points,
    keys,
    notices: all,
  };
}

/** The items that a responses file shows. None if it has a fault, which reading it will report. */
export async function itemsShown(file: SourceFile): Promise<readonly FileItem[]> {
  try {
    return recogniseLayout(await openRows(file, ROW_OPTIONS), []).items;
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** A responses file's students and items. Nothing is scored, so chosen options need no key yet. */
export async function outlineResponses(
  file: SourceFile,
): Promise<{ ids: readonly string[]; items: readonly FileItem[]; notices: Notice[] }> {
  const rows = await openRows(file, ROW_OPTIONS);
  const layout = recogniseLayout(rows, []);
  const { ids, notices } = collectResponses(rows, {
    layout,
    scoring: { points: [], score: () => {} },
    places: [...layout.items.keys()],
    itemCount: layout.items.length,
  });
  return { ids, items: layout.items, notices: [...(layout.notices ?? []), ...notices] };
}

function recogniseLayout(rows: Rows, known: readonly KnownItem[]): Layout {
  if (rows.sample.length === 0) throw noRows(rows);
  const long = longLayout(rows, known);
  if (long) return long;
  requireFewRows(rows, MAX_ROWS);
  const layout = platformLayout(rows) ?? wideLayout(rows, known);
  if (layout.items.length > MAX_ITEMS) throw tooLarge("items", MAX_ITEMS, { file: rows.file });
  return layout;
}
