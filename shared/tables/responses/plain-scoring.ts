import { InputError, quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { parseNumber } from "../cells.ts";
import { parseMark } from "../marks.ts";
import { columnOption } from "../reading.ts";
import { missingTest, type Source } from "../source.ts";
import { type CellRule, likelyCodes } from "./cell-scoring.ts";
import { type KnownItem, typedKey } from "./layout.ts";
import { arePoints, keysInUse } from "./marks-or-answers.ts";

/** What a plain table itself shows of one item. */
export interface ItemEvidence {
  readonly sample: readonly string[];
  readonly points?: number;
  readonly key?: string;
  readonly isChosen?: boolean;
}

/**
 * A release's full marks always apply. A Q-matrix's apply only if some mark in the file is above 1; otherwise
 * the file holds shares, as the convert command writes them. `holdsPoints` may read the whole file.
 */
export function cellRules(
  source: Source,
  shown: readonly ItemEvidence[],
  known: readonly (KnownItem | undefined)[],
  holdsPoints: (items: readonly number[]) => boolean,
): { rules: CellRule[]; notices: Notice[] } {
  const { file, settings } = source;
  const isCode = missingTest(settings);
  const evidence = shown.map((item) => ({ ...item, sample: item.sample.filter((text) => !isCode(text)) }));
  const listedKeys = evidence.map(({ key, points, sample }, item) => {
    const isPoints = (text: string): boolean =>
      (parseNumber(text) ?? Number.POSITIVE_INFINITY) <= (points ?? 0);
    const listed = typedKey(known[item]) ?? key ?? known[item]?.key;
    // Under a title that states full marks, numbers within them are marks, unless the file has a key too.
    return !key && points && sample.every(isPoints) ? undefined : listed;
  });
  const keys = keysToScoreBy(
    source,
    evidence.map((shown, item) => ({ ...shown, key: listedKeys[item], points: known[item]?.points })),
  );
  const likelyCode = settings.missing?.includes("none")
    ? undefined
    : likelyCodes(
        keys.filter((key) => key !== undefined),
        evidence.flatMap(({ sample }, item) => (keys[item] ? sample : [])),
      );
  const weighted = known.flatMap((item, at) =>
    (item?.points ?? 1) > 1 && evidence[at].points === undefined && keys[at] === undefined ? [at] : [],
  );
  const isSettled = weighted.some((item) => known[item]?.marksArePoints);
  const looksLikeShares = isSettled && areMostlyOnes(weighted.flatMap((item) => evidence[item].sample));
  const usesPoints = weighted.length > 0 && ((isSettled && !looksLikeShares) || holdsPoints(weighted));
  const rules = evidence.map(({ points, sample }, item) => {
    const listed = known[item]?.points ?? 1;
    const applies =
      listed < 1 ? known[item]?.marksArePoints || !sample.some((text) => parseMark(text) === 1) : usesPoints;
    return {
      key: keys[item],
      points: points ?? (applies ? listed : 1),
      isCode,
      likelyCode,
      isLenient: known[item]?.hasNoSkill,
    };
  });
  if (usesPoints || weighted.length === 0) return { rules, notices: [] };
  const names = quoteList(weighted.map((item) => known[item]?.name ?? ""));
  if (isSettled) {
    const problem = `no mark is above 1 on ${names}, which the model knows to be worth more. Say what the marks are out of in the titles, like "Q1 (1 pt)" or "Q1 (4 pts)".`;
    throw new InputError("marks-or-points", problem, { file });
  }
  const message = `${file} has no mark above 1, so 1 was read as right on ${names} too. If it means one point, put the full marks in the title, like "Q1 (2 pts)".`;
  return { rules, notices: [{ code: "marks-not-points", message }] };
}

/** Each item's key, unless its cells are marks. A form's sheet has none, nor has a file with a column set to "answer". */
function keysToScoreBy({ file, assigned }: Source, items: readonly ItemEvidence[]): (string | undefined)[] {
  const isTyped =
    items.some(({ isChosen }) => isChosen) ||
    [...assigned.values()].some(({ role, why }) => role === "answer" && why === "setting");
  if (isTyped) return items.map(({ key }) => key);
  const holdsPoints = arePoints(items);
  if (holdsPoints === undefined) {
    const problem = `the cells are small numbers that are unlike the keys, and too few to tell points from typed answers. For points, state the full marks in the titles, like "Q1 (2 pts)", or in a long table's column "max". For answers, name one of their columns with ${columnOption("<title>", "answer")}.`;
    throw new InputError("marks-or-points", problem, { file });
  }
  return keysInUse(
    items.map(({ key }) => (holdsPoints ? undefined : key)),
    items.map(({ sample }) => sample),
  );
}

const MIN_MARKS_TO_DOUBT = 60;

/** No class earns exactly one point on most of so many answers, and never two. */
function areMostlyOnes(marks: readonly string[]): boolean {
  return (
    marks.length >= MIN_MARKS_TO_DOUBT &&
    2 * marks.filter((text) => parseMark(text) === 1).length > marks.length
  );
}
