import { InputError, quote, quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { NOT_GIVEN, SKIPPED } from "../../contracts/responses.ts";
import { sum } from "../../numerics/statistics.ts";
import { type Cells, cellAt, columnValues, parseNumber } from "../cells.ts";
import { isOptionLabel, matchesKey } from "../keys.ts";
import { counted } from "../names.ts";
import { columnOption } from "../reading.ts";
import {
  creditOf,
  type FileItem,
  type KnownItem,
  type Layout,
  type Quiz,
  type Scoring,
  typedKey,
} from "../responses/layout.ts";
import { errorAt } from "../table.ts";
import { sameAnswer } from "../typed-answers.ts";
import type { Followed } from "./shuffled.ts";

interface Report extends Pick<Followed, "shownIn"> {
  readonly layout: Layout;
  readonly hasRightAnswer: boolean;
  /** The column of the attempt's grade, and what that is out of. */
  readonly grade: number;
  readonly outOf: number;
}

interface Compared {
  readonly item: number;
  readonly response: string;
  /** By the comparison that Moodle's grade should agree with. */
  readonly credit: number;
  /** The response states its own mark, so the grade has nothing to mend. */
  readonly isStated?: boolean;
  /** By a key of the teacher's that rejects Moodle's right answer, or adds to it. */
  readonly corrected?: number;
}

/** Grades are shown to two decimals, or fewer. */
const ROUNDING = 0.011;
const MAX_REMEMBERED = 200;

export function isDash(text: string): boolean {
  return text === "-" || text === "";
}

/**
 * Text cannot show a tolerance or a second right spelling, but the attempt's grade can. Where it leaves no doubt
 * the marks are mended from it, and where it shows only that some answer was misjudged the file is refused.
 */
export function textScoring(quiz: Quiz, report: Report, known: readonly (KnownItem | undefined)[]): Scoring {
  const { layout, hasRightAnswer, grade, outOf } = report;
  const statesMarks = ({ column = 0 }: FileItem): boolean =>
    columnValues(quiz.sample, column).some((response) => stackCredit(response) !== undefined);
  const keyless = layout.items.filter(
    (one, item) => !hasRightAnswer && !known[item]?.key && !known[item]?.hasNoSkill && !statesMarks(one),
  );
  if (keyless.length > 0) {
    const problem = `this Moodle report has responses but no right answers for ${quoteList(keyless.map(({ name }) => name))}. Export the Grades report, or this one with "right answer" ticked, or give the Q-matrix a "key" column.`;
    throw new InputError("missing-key", problem, { file: quiz.file, row: quiz.headerRow });
  }
  const usesGrade = quiz.assigned.get(grade)?.role !== "ignore" && outOf > 0;
  const answersIn = comparer(report, known);
  const judge = (cells: Cells): Judged => {
    const answers = answersIn(cells);
    const earned = usesGrade ? parseNumber(cellAt(cells, grade)) : undefined;
    return earned === undefined ? { answers, surplus: 0 } : mend(answers, earned, outOf, known);
  };
  // Unless the Q-matrix gives points, the questions count alike. If they do not, few grades come out whole.
  const surpluses = quiz.sample
    .filter((cells) => layout.isStudent?.(cells))
    .map((cells) => judge(cells).surplus);
  const isWhole = (surplus: number): boolean => surplus >= 0 && Number.isInteger(surplus);
  const hasWeights = known.some((item) => item?.points) || surpluses.every(isWhole);
  return {
    points: known.map((item) => item?.points),
    keys: known.map((item, at) => typedKey(item) ?? layout.items[at].key),
    isChecked: true,
    notices: hasWeights
      ? []
      : [unequalNotice(quiz.file, surpluses.filter((surplus) => surplus !== 0).length)],
    score(cells, row, record) {
      const { answers, surplus } = judge(cells);
      const doubted =
        hasWeights && surplus >= 1 ? answers.filter(({ credit, isStated }) => credit === 0 && !isStated) : [];
      if (doubted.length > 0 && answers.every(({ credit }) => credit !== NOT_GIVEN)) {
        const problem =
          `the grade ${cellAt(cells, grade)} is higher than the right answers explain, so Moodle accepted one of ${quoteList(doubted.map(({ response }) => response))}. ` +
          `Export the Grades report, or list what is right in the Q-matrix's "key" column, like ${quote("grey|gray")}. ` +
          `If the questions count differently, give their "points" there. To go by the text alone, use ${columnOption(quiz.header[grade], "ignore")}.`;
        throw errorAt(quiz, row, grade, "contradicted-total", problem);
      }
      for (const { item, credit, corrected, response } of answers)
        record(item, corrected ?? credit, response);
    },
  };
}

/** A class gives the same few answers, and comparing two texts costs far more than looking one up. */
function comparer(report: Report, known: readonly (KnownItem | undefined)[]): (cells: Cells) => Compared[] {
  const verdicts = known.map(() => new Map<string, Compared & { right: string }>());
  return (cells) =>
    report.shownIn(cells).map(([item, { column }]) => {
      const response = cellAt(cells, column);
      const right = report.hasRightAnswer ? cellAt(cells, column + 1) : "";
      const earlier = verdicts[item].get(response);
      if (earlier?.right === right) return earlier;
      const verdict = { item, response, right, ...compare(response, right, known[item]) };
      if (verdicts[item].size < MAX_REMEMBERED) verdicts[item].set(response, verdict);
      return verdict;
    });
}

function compare(
  response: string,
  right: string,
  known: KnownItem | undefined,
): Omit<Compared, "item" | "response"> {
  if (isDash(response)) return { credit: SKIPPED };
  const stated = stackCredit(response);
  if (stated !== undefined) return { credit: stated, isStated: true };
  if (isDash(right)) return { credit: known?.key ? Number(matchesKey(response, known.key)) : NOT_GIVEN };
  const key = typedKey(known);
  const credit = Number(response === right || sameAnswer(response, right) || sameChoices(response, right));
  if (!key) return { credit };
  const keyed = Number(matchesKey(response, key));
  if (matchesKey(right, key)) return keyed > credit ? { credit: keyed, corrected: keyed } : { credit };
  // A letter cannot be compared with an option's words.
  return { credit, corrected: isOptionLabel(key) && !isOptionLabel(right) ? undefined : keyed };
}

/**
 * A STACK question's summary has the score of each response tree, like `prt1: # = 0.5`, or `prt2: !` for a part that
 * was left out. It does not have their weights, so they count alike.
 */
function stackCredit(response: string): number | undefined {
  if (!response.startsWith("Seed: ")) return undefined;
  const scores = [...response.matchAll(/; \w+: (?:# = ([\d.]+)|!(?=;|$))/g)].map(([, score = 0]) =>
    Number(score),
  );
  return scores.length === 0 ? undefined : creditOf(sum(scores), scores.length);
}

/** Several options are listed in the order that the student saw them. */
function sameChoices(response: string, right: string): boolean {
  const listed = (text: string): string => String(text.split(/\s*\n; /).sort());
  return response.includes("\n; ") && listed(response) === listed(right);
}

interface Judged {
  readonly answers: readonly Compared[];
  /** The part of the grade that is left unexplained, in units of the lightest question. */
  readonly surplus: number;
}

function mend(
  answers: readonly Compared[],
  earned: number,
  outOf: number,
  known: readonly (KnownItem | undefined)[],
): Judged {
  const weights = { all: 0, earned: 0, wrong: 0, unmarked: 0, lightest: Number.POSITIVE_INFINITY };
  for (const { item, credit, isStated } of answers) {
    const weight = known[item]?.points ?? 1;
    weights.all += weight;
    weights.lightest = Math.min(weights.lightest, weight);
    if (credit > 0) weights.earned += credit * weight;
    else if (credit === 0 && !isStated) weights.wrong += weight;
    else if (credit === NOT_GIVEN) weights.unmarked += weight;
  }
  const set = (credit: number, from: readonly number[]): Judged => ({
    answers: answers.map((one) => (!one.isStated && from.includes(one.credit) ? { ...one, credit } : one)),
    surplus: 0,
  });
  if (earned >= outOf) return set(1, [0, NOT_GIVEN]);
  if (earned === 0) return set(0, [1]);
  const scale = outOf / weights.all;
  const surplus = earned - scale * weights.earned;
  const isOnScale = Math.abs(scale - 1) < 1e-9 || known.some((item) => item?.points);
  if (isOnScale && weights.unmarked === 0 && Math.abs(surplus - scale * weights.wrong) <= ROUNDING)
    return set(1, [0]);
  const unit = scale * weights.lightest;
  const whole = Math.round(surplus / unit);
  return { answers, surplus: Math.abs(surplus - whole * unit) <= ROUNDING ? whole : surplus / unit };
}

function unequalNotice(file: string, count: number): Notice {
  const message = `${file}: the grades of ${counted(count, "attempt")} could not be checked against the answers, as the questions count differently or earn partial credit. Give their "points" in the Q-matrix.`;
  return { code: "unchecked-total", message };
}
