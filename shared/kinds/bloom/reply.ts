import { InputError, parseInput } from "../../contracts/errors.ts";
import type { Cell, Notice, Sheet } from "../../contracts/files.ts";
import type { Query, Reply } from "../../contracts/replier.ts";
import { round } from "../../numerics/statistics.ts";
import { counted } from "../../tables/names.ts";
import { levelMix, parseBlueprint } from "./blueprint.ts";
import { coachAll, type Judge } from "./coach.ts";
import { levelNames } from "./levels.ts";
import {
  checkedLevel,
  checkedText,
  type QuestionList,
  readQuestions,
  requireFewQuestions,
} from "./questions.ts";
import {
  type BloomReply,
  type BlueprintInput,
  bloomOptionsSchema,
  bloomQuerySchema,
  type TaggedQuestion,
} from "./schemas.ts";

/** A model's settings, and its judge for one file. */
export interface Tagger {
  readonly levelCount: number;
  readonly blueprint?: BlueprintInput;
  judgeOf(file: readonly string[]): Judge;
}

export async function replyBy(tagger: Tagger, query: Query): Promise<Reply<BloomReply>> {
  const options = parseInput(bloomOptionsSchema, query.options ?? {}, "bad-option");
  const levelCount = options.levels ?? tagger.levelCount;
  if (levelCount > tagger.levelCount) {
    throw new InputError(
      "bad-option",
      `levels: the dataset was trained on ${tagger.levelCount} levels, so it cannot tell ${levelCount} apart.`,
    );
  }
  const aim = checkedLevel(String(options.intended ?? ""), { column: "intended" });
  const asked: Asked = "file" in query ? await readQuestions(query.file) : readBody(query.json);
  const written = options.blueprint ?? asked.blueprint;
  const blueprint =
    written ?? (tagger.blueprint && byLevel(parseBlueprint(tagger.blueprint, tagger.levelCount)));
  const judge = tagger.judgeOf(asked.questions.map(({ text }) => text));
  const aimed = asked.questions.map((one) => ({ ...one, intended: one.intended ?? aim ?? one.level }));
  const questions = await coachAll(judge, aimed, levelCount);
  const reply = {
    levels: levelNames(levelCount),
    questions,
    mix: levelMix(questions, levelCount, blueprint),
    ...(judge.poolWeight !== undefined && { poolWeight: round(judge.poolWeight, 2) }),
  };
  return { json: () => reply, sheet: sheetOf(reply), notices: [...asked.notices, ...noticesOf(reply)] };
}

type Asked = QuestionList & { readonly blueprint?: BlueprintInput };

function byLevel(shares: readonly number[]): BlueprintInput {
  return Object.fromEntries(shares.map((share, index) => [index + 1, share]));
}

function readBody(json: unknown): Asked {
  const body = parseInput(bloomQuerySchema, json, "bad-request");
  requireFewQuestions(body.questions.length, {});
  const questions = body.questions.map(({ id, text, options = [], intended }, index) => ({
    id: String(id ?? index + 1),
    text: checkedText(text, options.map(String), { row: index + 1, column: "text" }),
    intended: checkedLevel(String(intended ?? ""), { row: index + 1, column: "intended" }),
  }));
  return { questions, blueprint: body.blueprint, notices: [] };
}

function noticesOf({ questions, poolWeight = 1 }: BloomReply): Notice[] {
  const unfamiliar = questions.filter((question) => question.unfamiliar).length;
  return [
    unfamiliar > 0 && {
      code: "unfamiliar-questions",
      message: `The model has seen nothing like ${counted(unfamiliar, "question")}. Such a text is given no level, and is left out of the mix.`,
    },
    poolWeight < 0.5 && {
      code: "unfamiliar-file",
      message: `These questions are worded unlike the pool's, so the built-in prior ${poolWeight === 0 ? "" : "mostly "}decided. To change that, add labelled questions like them to the pool.`,
    },
  ].filter((notice) => notice !== false);
}

function sheetOf({ levels, questions }: BloomReply): Sheet {
  const isCoached = questions.some(({ intended }) => intended !== undefined);
  const cells: Record<string, (question: TaggedQuestion) => Cell> = {
    id: ({ id }) => id,
    level: ({ level, unfamiliar }) => (unfamiliar ? null : level),
    name: ({ level, unfamiliar }) => (unfamiliar ? null : levels[level - 1]),
    confidence: ({ confidence, unfamiliar }) => (unfamiliar ? null : confidence),
    words: ({ words }) => words.map(({ text }) => text).join("; "),
    unfamiliar: ({ unfamiliar }) => Number(unfamiliar),
    ...(isCoached && {
      intended: ({ intended }) => intended ?? null,
      flagged: ({ flagged }) => Number(flagged === true),
    }),
    advice: ({ advice }) => advice ?? null,
    text: ({ text }) => text,
    unsure: ({ unsure }) => Number(unsure),
  };
  const columns = Object.entries(cells).map(([name, read]) => ({
    name,
    decimals: 4,
    cell: (row: number) => read(questions[row]),
  }));
  return { rowCount: questions.length, columns };
}
