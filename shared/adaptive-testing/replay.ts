import type { Notice, SourceFile } from "../contracts/files.ts";
import type { OpenModel } from "../contracts/model.ts";
import type { Query } from "../contracts/replier.ts";
import type { Measure } from "../contracts/trainer.ts";
import { type Random, seededRandom, shuffle } from "../numerics/random.ts";
import { mean, range, round } from "../numerics/statistics.ts";
import type { MarkedAnswer } from "./answers.ts";
import type { Examiner } from "./step.ts";

/** By measure name. */
export type Scores = Readonly<Record<string, number>>;

/** Accuracy against length, for adaptive and for random order. */
export interface Replay {
  readonly students: number;
  readonly measures: readonly Measure[];
  /** Every student is asked exactly this many items, or all that they answered. */
  readonly lengths: readonly { readonly items: number; readonly adaptive: Scores; readonly random: Scores }[];
  /** Every student stops where the release's settings would stop them. */
  readonly stopping: {
    readonly meanItems: number;
    readonly scores: Scores;
    /** The first of `lengths` at which random order does as well on the first measure, if any. */
    readonly randomItems: number | null;
  };
}

export interface ReplaySubject {
  /** Per student, the answers on record. Only those items can be asked. */
  readonly records: readonly (readonly MarkedAnswer[])[];
  readonly examine: Examiner;
  readonly measures: readonly Measure[];
  /** From each student's answers in a shorter test. */
  score(records: readonly (readonly MarkedAnswer[])[]): Promise<Scores>;
}

export interface ReplayOptions {
  readonly seed: number;
  /** The greatest fixed length to try. By default, enough for random order to catch up. */
  readonly longest?: number;
}

export interface ReplayRequest extends ReplayOptions {
  readonly query: Query;
  readonly labels?: SourceFile;
  /** At most this many are replayed. */
  readonly students: number;
  /** To try instead of the release's own. */
  readonly settings: Readonly<Record<string, unknown>>;
}

/** How one kind of dataset replays a user's file. */
export type Replayer<Card> = (
  model: OpenModel<Card>,
  request: ReplayRequest,
) => Promise<Replay & { readonly notices: readonly Notice[] }>;

const MAX_LENGTHS = 120;

/** Continues a test on recorded answers: to a fixed length, or without one until the examiner stops it. */
export async function continueTest(
  examine: Examiner,
  record: readonly MarkedAnswer[],
  begun: readonly MarkedAnswer[],
  random: Random,
  length?: number,
): Promise<MarkedAnswer[]> {
  const asked = [...begun];
  const unasked = new Map(record.map((answer) => [answer.item, answer]));
  for (const { item } of begun) unasked.delete(item);
  while (asked.length < (length ?? record.length) && unasked.size > 0) {
    const assessment = await examine(asked, [...unasked.keys()]);
    if (length === undefined && (await assessment.stopReason())) break;
    const answer = unasked.get(await assessment.choose(random));
    if (!answer) throw new Error("The examiner chose an item that is not open");
    unasked.delete(answer.item);
    asked.push(answer);
  }
  return asked;
}

export async function replay(subject: ReplaySubject, { seed, longest }: ReplayOptions): Promise<Replay> {
  const { records, examine, measures } = subject;
  const randoms = records.map((_, student) => seededRandom(seed, "replay", student));
  const stopped: MarkedAnswer[][] = [];
  for (const [student, record] of records.entries())
    stopped.push(await continueTest(examine, record, [], randoms[student]));
  const meanItems = mean(stopped.map(({ length }) => length));
  const fullest = records.reduce((most, { length }) => Math.max(most, length), 0);
  const last = Math.min(fullest, longest ?? Math.max(40, Math.ceil(8 * meanItems)));
  const adaptive: MarkedAnswer[][] = [];
  for (const [student, record] of records.entries()) {
    adaptive.push(await continueTest(examine, record, stopped[student], randoms[student], last));
  }
  const shuffled = records.map((record, student) =>
    shuffle(seededRandom(seed, "random order", student), [...record]),
  );
  const scoreFirst = async (orders: MarkedAnswer[][], items?: number): Promise<Scores> => {
    const scores = await subject.score(orders.map((order) => order.slice(0, items)));
    return Object.fromEntries(measures.map(({ name }) => [name, round(scores[name], 4)]));
  };
  const lengths: Replay["lengths"][number][] = [];
  for (const items of lengthsUpTo(last)) {
    lengths.push({
      items,
      adaptive: await scoreFirst(adaptive, items),
      random: await scoreFirst(shuffled, items),
    });
  }
  const scores = await scoreFirst(stopped);
  const randomItems =
    lengths.find(({ random }) => random[measures[0].name] >= scores[measures[0].name])?.items ?? null;
  return {
    students: records.length,
    measures,
    lengths,
    stopping: { meanItems: round(meanItems, 2), scores, randomItems },
  };
}

function lengthsUpTo(last: number): number[] {
  const stride = Math.ceil(last / MAX_LENGTHS);
  return range(Math.ceil(last / stride)).map((index) => Math.min(last, (index + 1) * stride));
}
