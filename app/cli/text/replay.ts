import type { Replay, Scores } from "../../../shared/adaptive-testing/replay.ts";
import { counted } from "../../../shared/tables/names.ts";
import { paragraphs, textTable } from "./table.ts";

const MAX_ROWS = 20;

export function replayText({ students, measures, lengths, stopping }: Replay): string {
  const figures = (scores: Scores): string[] => measures.map(({ name }) => scores[name].toFixed(3));
  const titles = (order: string): string[] => measures.map(({ name }) => `${name}, ${order}`);
  const stride = Math.ceil(lengths.length / MAX_ROWS);
  const rows = lengths
    .filter((_, row) => (row + 1) % stride === 0 || row === lengths.length - 1)
    .map(({ items, adaptive, random }) => [items, ...figures(adaptive), ...figures(random)]);
  const reached = measures.map(({ name }) => `${name} ${stopping.scores[name].toFixed(3)}`).join(", ");
  const needed = stopping.randomItems ?? `more than ${lengths[lengths.length - 1].items}`;
  return paragraphs(
    `Replayed ${counted(students, "student")}.`,
    textTable(["items", ...titles("adaptive"), ...titles("random")], rows),
    measures.map(({ name, description }) => `${name}: ${description}`).join("\n"),
    `Stopping by itself, the test asks ${stopping.meanItems.toFixed(1)} items on average: ${reached}.\n` +
      `Random order needs ${needed} to do as well on ${measures[0].name}.`,
  );
}
