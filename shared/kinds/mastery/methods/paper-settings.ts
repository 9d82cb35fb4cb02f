import { InputError } from "../../../contracts/errors.ts";
import type { Notice } from "../../../contracts/files.ts";
import { withCommas } from "../../../tables/names.ts";
import type { Exam } from "../data/exam.ts";
import type { MasterySettings } from "../settings.ts";
import { methodNamed } from "./methods.ts";

/** A run holds the rows once per fold. This is the default number of rows on a bank of 5,000 items. */
const MAX_AUGMENTED_ANSWERS = 50_000_000;

/** Refuses more augmented rows than a run can hold, and names the settings that none of its methods reads. */
export function checkPaperSettings(
  { augmentedRows, interactions }: MasterySettings,
  { itemSkills }: Exam,
  methods: readonly string[],
): Notice[] {
  const most = Math.floor(MAX_AUGMENTED_ANSWERS / itemSkills.length);
  if (augmentedRows !== undefined && augmentedRows > most) {
    const problem = `augmentedRows: with ${withCommas(itemSkills.length)} items, ask for at most ${withCommas(most)} rows.`;
    throw new InputError("bad-settings", problem);
  }
  const unused = [
    augmentedRows !== undefined &&
      !methods.some((name) => methodNamed(name).augments) &&
      "augmentedRows changes only sdcm-da-nn and sdcm-da-svm, and this run trains neither.",
    interactions !== undefined &&
      !methods.includes("bi-qnn") &&
      "interactions changes only bi-qnn, and this run does not train it.",
  ];
  return unused
    .filter((message) => message !== false)
    .map((message) => ({ code: "setting-not-used", message }));
}
