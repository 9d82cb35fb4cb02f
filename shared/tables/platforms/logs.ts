import { NOT_GIVEN } from "../../contracts/responses.ts";
import type { Role } from "../reading.ts";
import { isUnanswered, plainText } from "./blackboard.ts";

/** A platform that writes a row for each answer. Titles for one role are alternatives, best first. */
export interface LogFormat extends Partial<Record<Exclude<Role, "item">, readonly string[]>> {
  readonly platform?: string;
  /** Its files have one of these titles, besides an id, the item and the mark. Without them, the id is sign enough. */
  readonly signs?: readonly string[];
  /** What to export, for a file that has the id but not the rest. */
  readonly report?: string;
  /** The parts of an item's name, each with its alternatives. */
  readonly item: readonly (readonly string[])[];
  /** Tells apart items that have the same name. */
  readonly itemNumber?: string;
  /** Differs between any two students, where the first id need not. */
  readonly uniqueId?: string;
  /** A teacher's mark, which replaces the platform's where there is one. */
  readonly manualMark?: string;
  /** Counts of attempts, or who marked one. With none, a mark of 0 is no evidence. */
  readonly tries?: readonly string[];
  /** Marks that are written as words of its own. */
  readonly words?: Readonly<Record<string, number>>;
  /** A column, and what it says in the rows that are not students'. */
  readonly others?: readonly [string, RegExp];
  /** What stands for no answer, if not an empty cell. */
  readonly isSkip?: (answer: string) => boolean;
  /** A student may try again, and nothing but the order of the rows shows it. */
  readonly mayRepeat?: boolean;
  /** An item's name, from the way it is written. */
  readonly nameOf?: (written: string) => string;
}

export const LOG_FORMATS: readonly LogFormat[] = [
  {
    platform: "Kahoot",
    signs: ["Question Number"],
    id: ["Player", "Players", "Nickname"],
    item: [["Question"]],
    itemNumber: "Question Number",
    mark: ["Correct", "Correct / Incorrect"],
    answer: ["Answer"],
    // A poll's answer is neither.
    tries: ["Incorrect"],
  },
  {
    platform: "PrairieLearn",
    signs: ["Max points"],
    id: ["Username", "UID", "UIN", "Group name"],
    uniqueId: "UID",
    item: [["Question"]],
    mark: ["Question points"],
    points: ["Max points"],
    attempt: ["Submission date", "Assessment instance"],
    tries: ["Number attempts", "Submission date", "Last manual grader"],
    others: ["Role", /^(?:staff|instructor|ta)$/i],
  },
  {
    platform: "Blackboard",
    signs: ["Manual Score"],
    id: ["Username"],
    item: [["Question"]],
    mark: ["Auto Score"],
    manualMark: "Manual Score",
    points: ["Possible Points"],
    answer: ["Answer"],
    isSkip: isUnanswered,
    nameOf: plainText,
    mayRepeat: true,
  },
  {
    platform: "ASSISTments",
    signs: ["order_id", "problem_log_id", "assistment_id", "assignment_id"],
    id: ["user_id"],
    group: ["student_class_id"],
    item: [["problem_id"]],
    mark: ["correct"],
    answer: ["answer_text"],
    attempt: ["order_id", "problem_log_id", "log_id"],
    // An empty answer is a request for help.
    isSkip: () => false,
  },
  {
    platform: "DataShop",
    report: "its student-step table",
    id: ["Anon Student Id"],
    item: [["Problem Name"], ["Step Name"]],
    mark: ["Correct First Attempt", "First Attempt"],
    attempt: ["First Transaction Time", "Problem View", "Row"],
    words: { hint: 0, unknown: NOT_GIVEN, study: NOT_GIVEN },
  },
];
