import { takesSeveral } from "../../adaptive-testing/answers.ts";
import { InputError } from "../../contracts/errors.ts";
import type { ItemOption } from "../../contracts/steps.ts";
import type { Store } from "../../storage/store.ts";
import type { ModelCache } from "../model-cache.ts";
import { isDatasetName } from "../names.ts";
import { nextStep } from "../replies.ts";
import type { Services } from "../services.ts";
import { deleteUnder, readRecord, recordBytes } from "../stored.ts";
import { mayBelongTo, parseCode, testOfCode } from "./codes.ts";
import {
  type Attempt,
  creditOf,
  isOpen,
  type Question,
  readAttempt,
  readMarker,
  type Seat,
  type Test,
  type TestFolder,
  testKeys,
} from "./records.ts";
import type { Answering } from "./schemas.ts";

/** All that a link ever shows. */
export interface Screen {
  readonly title: string;
  readonly student: string;
  /** Absent once the student has finished. */
  readonly question?: {
    readonly number: number;
    /** Unknown in an adaptive test. */
    readonly of?: number;
    readonly text: string;
    readonly options?: readonly ItemOption[];
    /** More than one option is to be chosen. */
    readonly takesSeveral?: boolean;
  };
}

interface Admitted {
  readonly test: Test;
  readonly seat: string;
  readonly student: Seat;
}

/** One answer for every reason, so that a refusal says nothing of what exists. */
const refusal = (): InputError =>
  new InputError("no-such-link", "This code opens no test just now. Check it, or ask your teacher.");

/** Nothing is cached, so closing and withdrawing hold from the next request on, in every process. */
async function admit(store: Store, typed: string): Promise<Admitted> {
  const code = parseCode(typed);
  if (!code) throw refusal();
  for (const dataset of await store.folders("tests/")) {
    if (!isDatasetName(dataset) || !mayBelongTo(code, dataset)) continue;
    const admitted = await admitTo(store, { dataset, test: testOfCode(code) }, code);
    if (admitted) return admitted;
  }
  throw refusal();
}

async function admitTo(store: Store, folder: TestFolder, code: string): Promise<Admitted | undefined> {
  const link = await readRecord<{ seat: string }>(store, testKeys.link(folder, code));
  if (!link) return undefined;
  const [test, student, open] = await Promise.all([
    readRecord<Test>(store, testKeys.test(folder)),
    readRecord<Seat>(store, testKeys.seat(folder, link.seat)),
    isOpen(store, folder),
  ]);
  if (!test || !open || student?.code !== code) return undefined;
  return { test: { ...test, ...folder }, seat: link.seat, student };
}

/** Shows the student where they are, which begins the attempt if it is their first look. */
export async function resumeAttempt(services: Services, models: ModelCache, code: string): Promise<Screen> {
  const admitted = await admit(services.store, code);
  const attempt = await readAttempt(services.store, admitted.test, admitted.seat);
  return screenOf(admitted, attempt ?? (await advance(services, models, admitted, [])));
}

/** Takes an answer to the question on the screen. One to any other question changes nothing. */
export async function answerQuestion(
  services: Services,
  models: ModelCache,
  { code, number, response }: Answering,
): Promise<Screen> {
  const admitted = await admit(services.store, code);
  const attempt = await readAttempt(services.store, admitted.test, admitted.seat);
  if (!attempt) return resumeAttempt(services, models, code);
  if (attempt.next === null || number !== attempt.answers.length + 1) return screenOf(admitted, attempt);
  checkChoice(questionOf(admitted.test, attempt.next), response);
  const seconds = Math.max(0, services.now().getTime() - Date.parse(attempt.shownAt)) / 1000;
  const answers = [...attempt.answers, { item: attempt.next, response, seconds }];
  return screenOf(admitted, await advance(services, models, admitted, answers));
}

function checkChoice({ options }: Question, response: string): void {
  const isOption = (chosen: string): boolean => options?.some(({ label }) => label === chosen) ?? true;
  if (response !== "" && !response.split(", ").every(isOption))
    throw new InputError("bad-request", "Choose among the options.");
}

/** Of two requests for one question, the first to create the record counts. */
async function advance(
  { store, now }: Services,
  models: ModelCache,
  admitted: Admitted,
  answers: Attempt["answers"],
): Promise<Attempt> {
  const { test, seat } = admitted;
  const next = await nextItem(store, models, admitted, answers);
  const attempt: Attempt = { answers, next, shownAt: now().toISOString() };
  const isFirst = await store.create(testKeys.attempt(test, seat, answers.length), recordBytes(attempt));
  if (!(await store.stat(testKeys.seat(test, seat)))) {
    // The student was forgotten, or the test deleted, while this was on its way.
    await deleteUnder(store, testKeys.attempts(test, seat));
    throw refusal();
  }
  return isFirst ? attempt : ((await readAttempt(store, test, seat)) ?? attempt);
}

async function nextItem(
  store: Store,
  models: ModelCache,
  { test, seat }: Admitted,
  answers: Attempt["answers"],
): Promise<string | null> {
  if (test.release === undefined) return test.items[answers.length]?.name ?? null;
  const verdictOf = await readMarker(store, test);
  const step = await nextStep(models, test.dataset, {
    release: test.release,
    seed: Number.parseInt(seat.slice(0, 7), 16),
    answers: answers.map(({ item, response, seconds }) => ({
      item,
      seconds,
      score: response === "" ? null : creditOf(verdictOf({ item, response })),
    })),
  });
  return step.done ? null : step.item;
}

function questionOf({ items }: Test, item: string): Question {
  const question = items.find(({ name }) => name === item);
  if (!question) throw new Error("An attempt names an item that its test lacks");
  return question;
}

/** Built field by field, so that no key can ride along. */
function screenOf({ test, student }: Admitted, { answers, next }: Attempt): Screen {
  const head = { title: test.title, student: student.name || student.id };
  if (next === null) return head;
  const asked = questionOf(test, next);
  const question = {
    number: answers.length + 1,
    of: test.release === undefined ? test.items.length : undefined,
    text: asked.text,
    options: asked.options,
    takesSeveral: asked.options && takesSeveral(asked),
  };
  return { ...head, question };
}
