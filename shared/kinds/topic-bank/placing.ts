import { type MarkedAnswer, markedAnswer } from "../../adaptive-testing/answers.ts";
import type { Notice } from "../../contracts/files.ts";
import type { Query } from "../../contracts/replier.ts";
import { forEachResponse, SKIPPED, type Students } from "../../contracts/responses.ts";
import { readRecorded } from "../../tables/recorded.ts";
import type { AdaptiveCard } from "./card.ts";
import { skipRule } from "./skips.ts";

export interface PlacedClass {
  readonly students: Students;
  /** One student's answers that are evidence. */
  answersOf(row: number): MarkedAnswer[];
  readonly notices: readonly Notice[];
}

/** A class's recorded answers to a bank's items. */
export async function readPlacedClass(query: Query, { bank, settings }: AdaptiveCard): Promise<PlacedClass> {
  const { responses, notices, ...students } = await readRecorded(query, bank.items);
  const skips = skipRule(responses, settings.unanswered, "file" in query ? query.file.name : undefined);
  return {
    students,
    answersOf(row) {
      const answers: MarkedAnswer[] = [];
      forEachResponse(
        responses,
        (_, item, { credit }) => {
          if (credit >= 0) answers.push(markedAnswer(item, credit));
          else if (credit === SKIPPED && skips.isWrong(item)) answers.push(markedAnswer(item, 0));
        },
        row,
        row + 1,
      );
      return answers.sort((a, b) => a.item - b.item);
    },
    notices: [...notices, ...skips.notices],
  };
}
