import type { BloomChecks } from "../../../shared/kinds/bloom/checks.ts";
import { counted } from "../../../shared/tables/names.ts";
import { chance, percent } from "../../views/words.ts";
import { shorten } from "./bloom.ts";
import { paragraphs, textTable } from "./table.ts";

export function bloomChecksText({
  accuracy,
  nearDuplicates,
  levels,
  confusion,
  doubtful,
}: BloomChecks): string {
  const levelRows = levels.map(({ level, name, count, recall, words }) => [
    `${level} ${name}`,
    count,
    recall === null ? null : percent(recall),
    ...confusion[level - 1],
    shorten(words.join(", ")),
  ]);
  const doubtfulRows = doubtful.map(({ id, labelled, predicted, confidence, text }) => [
    id,
    levels[labelled - 1].name,
    levels[predicted - 1].name,
    chance(confidence),
    shorten(text),
  ]);
  return paragraphs(
    `Each question read by a model of the others: ${percent(accuracy)} as labelled. The pool has ${counted(nearDuplicates, "near-duplicate")}.`,
    textTable(
      ["Label", "Questions", "Agreed", ...levels.map(({ level }) => `as ${level}`), "Telling words"],
      levelRows,
    ),
    doubtful.length > 0 &&
      `Labels to look at again\n${textTable(["Id", "Label", "Reads as", "Probability", "Question"], doubtfulRows)}`,
  );
}
