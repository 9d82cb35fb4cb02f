import { InputError, quote } from "../contracts/errors.ts";
import { RIGHT, UNANSWERED, WRONG } from "../contracts/responses.ts";
import type { GivenAnswer } from "../contracts/steps.ts";
import { matchesKey } from "../tables/keys.ts";
import { nameKey } from "../tables/names.ts";

export interface TestItem {
  readonly name: string;
  readonly text?: string;
  readonly key?: string;
}

export interface MarkedAnswer {
  /** An index into the test's items. */
  readonly item: number;
  /** RIGHT, WRONG, or UNANSWERED for a skip that is no evidence either way. */
  readonly mark: number;
  readonly seconds?: number;
}

export type AnswerMarker = (answers: readonly GivenAnswer[]) => MarkedAnswer[];

/** Matches a request's answers to these items by name, and scores each. A skip gets `skipMark`. */
export function answerMarker(items: readonly TestItem[], skipMark = UNANSWERED): AnswerMarker {
  const byName = new Map(items.map(({ name }, item) => [name, item]));
  const byKey = new Map(items.map(({ name }, item) => [nameKey(name), item]));
  return (answers) => {
    const seen = new Set<number>();
    return answers.map((answer) => {
      const item = byName.get(answer.item) ?? byKey.get(nameKey(answer.item));
      if (item === undefined) {
        const remedy = "Send each item's name as its step gave it, with the release that the test began on.";
        throw new InputError("unknown-item", `This release has no item ${quote(answer.item)}. ${remedy}`);
      }
      if (seen.has(item)) {
        throw new InputError("repeated-item", `Item ${quote(answer.item)} is answered twice. Send it once.`);
      }
      seen.add(item);
      return { item, mark: markOf(answer, items[item]) ?? skipMark, seconds: answer.seconds ?? undefined };
    });
  };
}

/** Null for a skip. */
function markOf({ score, response }: GivenAnswer, { name, key }: TestItem): number | null {
  const refuse = (problem: string): InputError =>
    new InputError("bad-answer", `Item ${quote(name)} ${problem}`);
  if (response === undefined) {
    if (score === null) return null;
    if (score === 0 || score === 1) return score === 1 ? RIGHT : WRONG;
    throw refuse("needs a score of 1, 0 or null (skipped), or a response.");
  }
  if (score !== undefined) throw refuse("has both a score and a response. Send one of them.");
  if (response.trim() === "") return null;
  if (key === undefined) throw refuse("has no key to check a response against. Send its score instead.");
  return matchesKey(response, key) ? RIGHT : WRONG;
}

/** One mark per item of the test. */
export function marksByItem(answers: readonly MarkedAnswer[], itemCount: number): Int8Array {
  const marks = new Int8Array(itemCount);
  for (const { item, mark } of answers) marks[item] = mark;
  return marks;
}

/** The items that have not been asked, in their order. */
export function openItems(answers: readonly MarkedAnswer[], itemCount: number): number[] {
  const asked = new Uint8Array(itemCount);
  for (const { item } of answers) asked[item] = 1;
  const open: number[] = [];
  for (let item = 0; item < itemCount; item++) if (!asked[item]) open.push(item);
  return open;
}
