import type { Notice } from "../../contracts/files.ts";
import { forEachResponse, type Responses, SKIPPED } from "../../contracts/responses.ts";
import { counted } from "../../tables/names.ts";
import type { AdaptiveSettings } from "./settings.ts";

export interface SkipRule {
  /** Whether an empty answer to this item was a question that the student saw, and so counts as not known. */
  isWrong(item: number): boolean;
  readonly notices: readonly Notice[];
}

/** Where nobody answered this share of the items in use, students were given different ones. */
const MIN_ANSWERED_SHARE = 0.6;
/** Among this many students, an item that nobody answered was not given. */
const MIN_TO_SHOW_UNSEEN = 10;

/**
 * A skip counts as a wrong answer, or a student could gain by leaving out the hard items. But a table has the same
 * empty cell for an item that was never shown, so by default the class tells which is meant. JSON leaves those out.
 */
export function skipRule(
  responses: Responses,
  unanswered: AdaptiveSettings["unanswered"],
  file?: string,
): SkipRule {
  if (unanswered === "no-evidence") return { isWrong: () => false, notices: [] };
  if (unanswered === "wrong" || file === undefined) return { isWrong: () => true, notices: [] };
  const [answered, inUse] = [new Int32Array(responses.studentCount), new Int32Array(responses.studentCount)];
  const isUsed = new Uint8Array(responses.itemCount);
  forEachResponse(responses, (student, item, { credit }) => {
    if (credit < 0) return;
    answered[student]++;
    isUsed[item] = 1;
  });
  forEachResponse(responses, (student, item) => {
    inUse[student] += isUsed[item];
  });
  const isOneForm = answered.some(
    (count, student) => count > 0 && count >= MIN_ANSWERED_SHARE * inUse[student],
  );
  const isWrong = (item: number): boolean =>
    isOneForm && (isUsed[item] === 1 || responses.studentCount < MIN_TO_SHOW_UNSEEN);
  let [wrong, unseen] = [0, 0];
  forEachResponse(responses, (_, item, { credit }) => {
    if (credit !== SKIPPED) return;
    if (isWrong(item)) wrong++;
    else unseen++;
  });
  const why = isOneForm ? "nobody answered those items" : "students seem to have had different items";
  const notices = [
    wrong > 0 && {
      code: "unanswered-wrong",
      message: `${file}: counted ${counted(wrong, "empty answer")} as wrong. For items that were not shown, give each answer a row of its own, or train with --unanswered no-evidence.`,
    },
    unseen > 0 && {
      code: "unanswered-not-shown",
      message: `${file}: took ${counted(unseen, "empty answer")} as not shown, since ${why}. If they were skipped, write 0, or train with --unanswered wrong.`,
    },
  ];
  return { isWrong, notices: notices.filter((notice) => notice !== false) };
}
