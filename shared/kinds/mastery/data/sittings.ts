import type { SourceFile } from "../../../contracts/files.ts";
import { readBatches } from "../../../contracts/preparing.ts";
import type { Recorded } from "../../../tables/recorded.ts";
import { readResponses } from "../../../tables/responses.ts";
import type { MarkingSettings } from "../../../tables/settings.ts";
import type { CardItem } from "../card.ts";
import { selectRows } from "./exam.ts";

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
  const seen = new Set<string>();
  const parts: Recorded[] = [];
  const addUnseen = ({ ids, answers }: Recorded): void => {
    const bytes = Buffer.from(answers.buffer, answers.byteOffset, answers.length);
    const rows = ids.flatMap((id, row) => {
      const key = bytes.toString("latin1", row * items.length, (row + 1) * items.length) + id;
      if (seen.has(key)) return [];
      seen.add(key);
      return [row];
    });
    parts.push({
      ids: rows.map((row) => ids[row]),
      answers: selectRows(answers, items.length, rows),
      notices: [],
    });
  };
  addUnseen(own);
  const { read, notices } = await readBatches(batches, (batch) => readResponses(batch, { items, marking }));
  for (const batch of read) addUnseen(batch);
  const joined = Buffer.concat(parts.map(({ answers }) => new Uint8Array(answers.buffer)));
  const answers = new Int8Array(joined.buffer, joined.byteOffset, joined.length);
  return { ids: parts.flatMap(({ ids }) => ids), answers, notices: [...own.notices, ...notices] };
}
