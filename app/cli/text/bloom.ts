import type { BloomReply, LevelShare, TaggedQuestion } from "../../../shared/kinds/bloom/schemas.ts";
import { chance, percent } from "../../views/words.ts";
import { paragraphs, textTable } from "./table.ts";

const MAX_TEXT_LENGTH = 48;

export function bloomText({ levels, questions, mix }: BloomReply): string {
  const rows = questions.map(({ id, level, confidence, words, unfamiliar, unsure, text }) => [
    id,
    unfamiliar ? "unfamiliar" : `${level} ${levels[level - 1]}${unsure ? " (unsure)" : ""}`,
    unfamiliar ? null : chance(confidence),
    shorten(words.map((word) => word.text).join(", "), MAX_TEXT_LENGTH / 2),
    shorten(text),
  ]);
  return paragraphs(
    textTable(["Id", "Level", "Probability", "Because of", "Question"], rows),
    adviceText(questions),
    mixText(mix),
  );
}

function shorten(text: string, max = MAX_TEXT_LENGTH): string {
  const letters = [...text];
  return letters.length > max ? `${letters.slice(0, max - 1).join("")}…` : text;
}

function adviceText(questions: readonly TaggedQuestion[]): string | undefined {
  const lines = questions.flatMap(({ id, advice }) => (advice === undefined ? [] : [`${id}: ${advice}`]));
  return lines.length === 0 ? undefined : ["To look at again", ...lines].join("\n");
}

export function mixText(mix: readonly LevelShare[]): string {
  const hasBlueprint = mix[0].target !== undefined;
  const hasUnsure = mix.some(({ unsure }) => unsure > 0);
  const rows = mix.map(({ level, name, count, unsure, share, target = 0, surplus = 0 }) => [
    `${level} ${name}`,
    count,
    ...(hasUnsure ? [unsure] : []),
    percent(share),
    ...(hasBlueprint
      ? [percent(target), surplus === 0 ? null : `${Math.abs(surplus)} too ${surplus > 0 ? "many" : "few"}`]
      : []),
  ]);
  return textTable(
    [
      "Level",
      "Questions",
      ...(hasUnsure ? ["Of them unsure"] : []),
      "Share",
      ...(hasBlueprint ? ["Blueprint", "Difference"] : []),
    ],
    rows,
  );
}
