import { InputError, parseInput } from "../../contracts/errors.ts";
import type { Cell, Notice, Sheet } from "../../contracts/files.ts";
import type { Query, Reply } from "../../contracts/replier.ts";
import { counted } from "../../tables/names.ts";
import { levelMix, parseBlueprint } from "./blueprint.ts";
import { coach, type Verdict } from "./coach.ts";
import { levelNames } from "./levels.ts";
import {
  checkedLevel,
  checkedText,
  type QuestionList,
  readQuestions,
  requireFewQuestions,
} from "./questions.ts";
import { coarsen } from "./reading.ts";
import {
  type BloomReply,
  type BlueprintInput,
  bloomOptionsSchema,
  bloomQuerySchema,
  type TaggedQuestion,
} from "./schemas.ts";

/** The built-in prior, or a dataset's model. */
export interface Judge {
  readonly levelCount: number;
  readonly blueprint?: BlueprintInput;
  judge(texts: readonly string[]): Promise<Verdict[]>;
}

/** Small enough that the words of a long file never exist all at once. */
export const QUESTIONS_PER_RUN = 64;

export async function replyBy(judge: Judge, query: Query): Promise<Reply<BloomReply>> {
  const options = parseInput(bloomOptionsSchema, query.options ?? {}, "bad-option");
  const levelCount = options.levels ?? judge.levelCount;
  if (levelCount > judge.levelCount) {
    throw new InputError(
      "bad-option",
      `levels: the dataset was trained on ${judge.levelCount} levels, so it cannot tell ${levelCount} apart.`,
    );
  }
  const asked: Asked = "file" in query ? await readQuestions(query.file) : readBody(query.json);
  const written = options.blueprint ?? asked.blueprint;
  const blueprint =
    written ?? (judge.blueprint && byLevel(parseBlueprint(judge.blueprint, judge.levelCount)));
  const questions: TaggedQuestion[] = [];
  for (let start = 0; start < asked.questions.length; start += QUESTIONS_PER_RUN) {
    const part = asked.questions.slice(start, start + QUESTIONS_PER_RUN);
    const verdicts = await judge.judge(part.map(({ text }) => text));
    part.forEach((question, row) => {
      const verdict = { ...verdicts[row], ...coarsen(verdicts[row], levelCount) };
      questions.push(coach({ ...question, intended: question.intended ?? question.level }, verdict));
    });
  }
  const reply = {
    levels: levelNames(levelCount),
    questions,
    mix: levelMix(questions, levelCount, blueprint),
  };
  return {
    json: () => reply,
    sheet: sheetOf(reply),
    notices: [...asked.notices, ...unfamiliarNotices(questions)],
  };
}

type Asked = QuestionList & { readonly blueprint?: BlueprintInput };

function byLevel(shares: readonly number[]): BlueprintInput {
  return Object.fromEntries(shares.map((share, index) => [index + 1, share]));
}

function readBody(json: unknown): Asked {
  const body = parseInput(bloomQuerySchema, json, "bad-request");
  requireFewQuestions(body.questions.length, {});
  const questions = body.questions.map(({ id, text, intended }, index) => ({
    id: String(id ?? index + 1),
    text: checkedText(text, { row: index + 1, column: "text" }),
    intended: checkedLevel(String(intended ?? ""), { row: index + 1, column: "intended" }),
  }));
  return { questions, blueprint: body.blueprint, notices: [] };
}

function unfamiliarNotices(questions: readonly TaggedQuestion[]): Notice[] {
  const count = questions.filter(({ unfamiliar }) => unfamiliar).length;
  const message = `The model has seen nothing like ${counted(count, "question")}. The level of such a text is a guess, and is left out of the mix.`;
  return count === 0 ? [] : [{ code: "unfamiliar-questions", message }];
}

function sheetOf({ levels, questions }: BloomReply): Sheet {
  const isCoached = questions.some(({ intended }) => intended !== undefined);
  const cells: Record<string, (question: TaggedQuestion) => Cell> = {
    id: ({ id }) => id,
    level: ({ level }) => level,
    name: ({ level }) => levels[level - 1],
    confidence: ({ confidence }) => confidence,
    words: ({ words }) => words.map(({ text }) => text).join("; "),
    unfamiliar: ({ unfamiliar }) => Number(unfamiliar),
    ...(isCoached && {
      intended: ({ intended }) => intended ?? null,
      flagged: ({ flagged }) => Number(flagged === true),
    }),
    advice: ({ advice }) => advice ?? null,
    text: ({ text }) => text,
  };
  const columns = Object.entries(cells).map(([name, read]) => ({
    name,
    decimals: 4,
    cell: (row: number) => read(questions[row]),
  }));
  return { rowCount: questions.length, columns };
}
