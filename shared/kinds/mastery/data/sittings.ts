import type { SourceFile } from "../../../contracts/files.ts";
import { readBatches } from "../../../contracts/preparing.ts";
import { ResponseWriter } from "../../../contracts/response-writer.ts";
import { forEachResponse, type Responses } from "../../../contracts/responses.ts";
import { unitKey } from "../../../numerics/hash.ts";
import { sum } from "../../../numerics/statistics.ts";
import type { Recorded } from "../../../tables/recorded.ts";
import { readResponses } from "../../../tables/responses.ts";
import type { MarkingSettings } from "../../../tables/settings.ts";
import type { CardItem } from "../card.ts";

/**
 * Adds the students of earlier batches. The same id with the same answers is one sitting sent twice;
 * with other answers it is another sitting, or another class's student, and counts.
 */
export async function addBatches(
  own: Recorded,
  batches: readonly SourceFile[],
  items: readonly CardItem[],
  marking: MarkingSettings,
): Promise<Recorded> {
  if (batches.length === 0) return own;
  const { read, notices } = await readBatches(batches, (batch) => readResponses(batch, { items, marking }));
  const seen = new Set<string>();
  const ids: string[] = [];
  const writer = new ResponseWriter(items.length, sum([own, ...read].map(({ ids }) => ids.length)));
  for (const { ids: sitters, responses } of [own, ...read]) {
    sitters.forEach((id, row) => {
      const key = sittingKey(id, responses, row);
      if (seen.has(key)) return;
      seen.add(key);
      ids.push(id);
      forEachResponse(
        responses,
        (_, item, { credit, option }) => writer.add(item, credit, option),
        row,
        row + 1,
      );
      writer.endStudent();
    });
  }
  return { ids, responses: writer.finish(), notices: [...own.notices, ...notices] };
}

/** Stands for a student's id and answers, whatever the order of the items. */
export function sittingKey(id: string, responses: Responses, row: number): string {
  const answers: string[] = [];
  forEachResponse(
    responses,
    (_, item, { credit }) => credit >= 0 && answers.push(`${item}:${credit}`),
    row,
    row + 1,
  );
  return unitKey(id, ...answers.sort());
}
