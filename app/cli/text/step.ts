import type { Cell } from "../../../shared/contracts/files.ts";
import type { StopReason } from "../../../shared/contracts/steps.ts";
import { callOf, type StudentDiagnosis } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import { outOfRangeNote } from "../../../shared/kinds/topic-bank/level.ts";
import type { Level, StudentLevels } from "../../../shared/kinds/topic-bank/schemas.ts";
import type { StepReply } from "../../../shared/pipeline/replies.ts";
import { shownMastery } from "../../views/words.ts";
import { paragraphs, textTable } from "./table.ts";

const REASONS: Readonly<Record<StopReason, string>> = {
  confident: "the diagnosis is confident",
  "topics-finished": "every topic is finished",
  "most-items": "the test has reached its maximum length",
  "bank-exhausted": "no suitable item is left",
};

export function stepText(step: StepReply): string {
  if (!step.done)
    return paragraphs(
      `Next item: ${step.item} (release ${step.release})`,
      step.text,
      step.options?.map(({ label, text }) => `${label}) ${text}`).join("\n"),
    );
  const result = step.result as StudentDiagnosis | StudentLevels;
  return paragraphs(
    `Done: ${REASONS[step.reason]} (release ${step.release}).`,
    "topics" in result ? levelsText(result) : masteryText(result, step.detail?.skills ?? []),
  );
}

function masteryText({ mastery, evidence, confidence }: StudentDiagnosis, skills: readonly string[]): string {
  const rows = skills.map((skill, at) => [
    skill,
    callOf(mastery[at], evidence[at]),
    evidence[at] === 0 ? null : shownMastery(mastery[at]).toFixed(2),
    evidence[at],
  ]);
  return paragraphs(
    textTable(["skill", "status", "mastery", "answers"], rows),
    `The likeliest whole profile has a probability of ${confidence.toFixed(2)}.`,
  );
}

function levelsText(student: StudentLevels): string {
  const { topics, overall } = student;
  const row = (name: string, { level, estimate, standardError, right, evidence }: Level): Cell[] => [
    name,
    level,
    estimate === null ? null : `${estimate.toFixed(2)} ± ${standardError?.toFixed(2)}`,
    right,
    evidence,
  ];
  const rows = [...topics.map((topic) => row(topic.topic, topic)), row("all topics", overall)];
  return paragraphs(
    textTable(["topic", "level", "estimate", "right", "answers"], rows),
    outOfRangeNote(student),
  );
}
