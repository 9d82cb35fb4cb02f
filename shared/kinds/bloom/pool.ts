import { InputError } from "../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../contracts/files.ts";
import { readBatches } from "../../contracts/preparing.ts";
import { sum } from "../../numerics/statistics.ts";
import { tooLarge } from "../../tables/limits.ts";
import { counted, nameKey } from "../../tables/names.ts";
import { levelNames, mergeLevel } from "./levels.ts";
import { groupNearDuplicates } from "./near-duplicates.ts";
import { readJudged, readPool } from "./questions.ts";

/** A fit holds about 12 bytes for each, and a task holds two fits within a Lambda's 3 GB. */
const MAX_POOL_CHARACTERS = 50_000_000;

export interface PoolQuestion {
  readonly id: string;
  readonly text: string;
  /** From 0, after merging. */
  readonly level: number;
  /** Shared by near-duplicates. */
  readonly group: number;
}

/** The labelled questions of the dataset and of its batches. Where a text recurs, the dataset's label counts, or else the latest. */
export async function gatherPool(
  file: SourceFile,
  batches: readonly SourceFile[],
  levelCount: number,
): Promise<{ questions: PoolQuestion[]; notices: Notice[] }> {
  const own = await readPool(file);
  const later = await readBatches(batches, readJudged);
  const byText = new Map(later.read.flat().map((question) => [nameKey(question.text), question]));
  for (const { text, level } of own.questions) if (level !== undefined) byText.delete(nameKey(text));
  const labelled = [...own.questions, ...byText.values()].flatMap(({ id, text, level }) =>
    level === undefined ? [] : [{ id, text, level: mergeLevel(level, levelCount) - 1 }],
  );
  if (sum(labelled.map(({ text }) => text.length)) > MAX_POOL_CHARACTERS) {
    const remedy = "Train on a part of them, or leave out reading passages.";
    throw tooLarge("characters in the labelled questions", MAX_POOL_CHARACTERS, { file: file.name }, remedy);
  }
  const absent = levelNames(levelCount).filter((_, index) => !labelled.some(({ level }) => level === index));
  if (absent.length > levelCount - 2) {
    const problem =
      "the questions must show at least two levels. Label more of them, or tag without a dataset.";
    throw new InputError("one-level", problem, { file: file.name, column: "level" });
  }
  const groups = groupNearDuplicates(labelled.map(({ text }) => text));
  const unlabelled = own.questions.length + byText.size - labelled.length;
  const notices = [
    unlabelled > 0 && {
      code: "unlabelled-questions",
      message: `${file.name}: left out ${counted(unlabelled, "question")} without a level.`,
    },
    absent.length > 0 && {
      code: "absent-levels",
      message: `No question has the level ${absent.join(" or ")}, so the model will seldom give it.`,
    },
    byText.size > 0 && {
      code: "learned-from-batches",
      message: `Also learned from ${counted(byText.size, "question")} with a level in the batches.`,
    },
  ].filter((notice) => notice !== false);
  return {
    questions: labelled.map((question, index) => ({ ...question, group: groups[index] })),
    notices: [...own.notices, ...later.notices, ...notices],
  };
}
