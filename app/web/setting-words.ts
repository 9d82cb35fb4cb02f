import type { Role } from "../../shared/tables/reading.ts";
import { spelledOut } from "../views/words.ts";

/** The settings that a teacher meets, in their order. Every other one in a kind's schema gets a control too. */
export const EVERYDAY_SETTINGS: Readonly<Record<string, string>> = {
  masteryLevel: "Mastery level",
  unanswered: "A blank counts as",
  missing: "Codes for no answer",
  scale: "Grade scale",
};

/** In place of descriptions that are written for the command line. */
export const SETTING_HINTS: Readonly<Record<string, string>> = {
  masteryLevel: "the share of a skill's points that a master can be expected to earn, such as 60%",
  unanswered: "a blank may mean that the student could not answer, or ran out of time",
  missing: "marks that stand for no answer, such as 9, 99",
  methods: "the methods to train and compare, with commas between them",
};

export const ROLE_WORDS: Readonly<Record<Role, string>> = {
  id: "Student's id",
  name: "Name",
  group: "Group",
  item: "Which item",
  mark: "Marks or answers",
  answer: "Answer given",
  points: "Full marks",
  attempt: "Attempt",
  total: "Total",
  final: "Final grade",
  ignore: "Not used",
};

export function labelOf(name: string): string {
  return /^columns?$/.test(name) ? "Which column is which" : (EVERYDAY_SETTINGS[name] ?? spelledOut(name));
}

/** A message may speak of `--credit-threshold`, of `creditThreshold`, or of "the scale setting". */
export function namesSetting(message: string, name: string): boolean {
  if (!/^\w+$/.test(name)) return false;
  const option = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const bare = option === name ? `\\b${name}(?:"? setting|:)|setting "?${name}\\b` : `\\b${name}\\b`;
  return new RegExp(`--${option.replace(/s$/, "s?")}\\b|${bare}`).test(message);
}

const KEYS_WANTED = /(?:Write 1 for right.*?\. )?(To score [^.]*?, )?(g)ive the Q-matrix a "key" column/i;

/** The file is sound, and holds what students chose or typed. */
export const asksForKeys = (message: string): boolean => KEYS_WANTED.test(message);

/** Messages are written for the command line. Here its options and files go by the names of their controls. */
export function inPageWords(message: string): string {
  return message
    .replace(
      KEYS_WANTED,
      (_, aim = "", g) => `${aim}${g === "G" ? "T" : "t"}ype the right answers under Skills`,
    )
    .replace(/, or make the Q-matrix with the template command|,? See: skillscope .*$/, "")
    .replace("The Q-matrix's was used", "Yours was used")
    .replace(/Q-matrix's "key"/g, 'Q-matrix\'s "Right answer"')
    .replace(/\b(the|your) Q-matrix/gi, "$1 Skills grid")
    .replace(
      /--column (["'])(.*?)=(\w+)\1/g,
      (_, __, title, role: Role) =>
        `${title === "<title>" ? "a column" : `"${title}"`} set to “${ROLE_WORDS[role]}”`,
    )
    .replace(/^settings\.json: (\w+):/, (_, name: string) => `${labelOf(name)}:`)
    .replace(/(?<= )--([a-z][a-z-]+)( (?=[-\d"]))?/g, (_, option: string, hasValue?: string) => {
      const name = option.replace(/-([a-z])/g, (__, letter: string) => letter.toUpperCase());
      return hasValue ? `“${labelOf(name)}” set to ` : `the setting “${labelOf(name)}”`;
    });
}

/** Why a retraining was withheld. Its figures are left to Checks, and a batch is a kept class here. */
export function withheldInPageWords(cause: string): string {
  return cause
    .replace(/^The new model's held-out .*? below [^.]*\./, "Retraining would have made them less accurate.")
    .replace("with the batches command", "under History")
    .replace(/"[^"]*"|\bbatch(es)?\b/g, (found, plural = "") =>
      found[0] === '"' ? found : `kept class${plural}`,
    );
}
