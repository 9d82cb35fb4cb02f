import { quote } from "../../../contracts/errors.ts";
import type { Batch, Notice, SourceFile } from "../../../contracts/files.ts";
import { readBatches } from "../../../contracts/preparing.ts";
import { ResponseWriter } from "../../../contracts/response-writer.ts";
import { forEachResponse, type Ids, NOT_JUDGED, type Responses } from "../../../contracts/responses.ts";
import type { Preparation } from "../../../contracts/trainer.ts";
import { unitKey } from "../../../numerics/hash.ts";
import { sum } from "../../../numerics/statistics.ts";
import { batchOptions } from "../../../tables/json.ts";
import type { ReadingSettings } from "../../../tables/reading.ts";
import type { Recorded } from "../../../tables/recorded.ts";
import type { KnownItem } from "../../../tables/responses/layout.ts";
import { readResponses } from "../../../tables/responses.ts";
import type { MarkingSettings } from "../../../tables/settings.ts";
import { laterSettings } from "../../../tables/source.ts";
import { isAnotherExam, mismatchOf, momentsOf, unlikeness } from "./exam-mismatch.ts";
import { type Labels, readLabels } from "./labels.ts";
import type { QMatrix } from "./qmatrix.ts";

type Screening = Required<Pick<Preparation<never>, "foreign" | "leastAlike">>;

const NOT_SCREENED: Screening = { foreign: [], leastAlike: [] };

/** A class that was gathered from several files. */
export interface Sittings extends Recorded {
  readonly screening: Screening;
  /** For each batch with labels, the row that each of its students has here. */
  readonly labelled: readonly { file: SourceFile; ids: Ids; rows: readonly number[] }[];
}

/**
 * Adds the students of earlier batches. The same id with the same answers is one sitting sent twice;
 * with other answers it is another sitting, or another class's student, and counts. Given the Q-matrix,
 * it leaves out the batches that are answers to another exam.
 */
export async function addBatches(
  own: Recorded,
  batches: readonly Batch[],
  items: readonly KnownItem[],
  marking: MarkingSettings & ReadingSettings,
  itemSkills?: QMatrix["itemSkills"],
): Promise<Sittings> {
  if (batches.length === 0) return { labelled: [], screening: NOT_SCREENED, ...own };
  const { read, notices } = await readBatches(batches, async (batch) => ({
    batch,
    ...(await readResponses(batch, {
      items,
      marking: laterSettings(marking, marking.reading, batchOptions(batch)),
    })),
  }));
  const screening = itemSkills ? screenBatches(own, read, itemSkills) : NOT_SCREENED;
  const belonging = read.filter(({ batch }) => !screening.foreign.some(({ name }) => name === batch.name));
  const parts: (Recorded & { batch?: Batch })[] = [own, ...belonging];
  const rowOf = new Map<string, number>();
  const students = {
    ids: [] as string[],
    names: [] as string[],
    groups: [] as string[],
    batches: [] as string[],
  };
  const writer = new ResponseWriter(items.length, sum(parts.map(({ ids }) => ids.length)));
  const labelled = parts.flatMap(({ ids, names, groups, responses, batch }) => {
    const rows = Array.from(ids, (id, row) => {
      const key = sittingKey(id, responses, row);
      const earlier = rowOf.get(key);
      if (earlier !== undefined) return earlier;
      rowOf.set(key, students.ids.length);
      students.names.push(names?.[row] ?? "");
      students.groups.push(groups?.[row] ?? "");
      students.batches.push(batch?.name ?? "");
      forEachResponse(
        responses,
        (_, item, { credit, option }) => writer.add(item, credit, option),
        row,
        row + 1,
      );
      writer.endStudent();
      return students.ids.push(id) - 1;
    });
    return batch?.labels ? { file: batch.labels, ids, rows } : [];
  });
  const joined = students.ids.length > own.ids.length ? { ...students, responses: writer.finish() } : {};
  return { ...own, ...joined, labelled, screening, notices: [...own.notices, ...notices] };
}

function screenBatches(
  own: Recorded,
  batches: readonly (Recorded & { batch: Batch })[],
  itemSkills: QMatrix["itemSkills"],
): Screening {
  const reference = momentsOf(own.responses, itemSkills);
  const ranked = batches
    .map(({ batch: { name }, responses }) => ({
      name,
      ...mismatchOf(reference, momentsOf(responses, itemSkills), itemSkills),
    }))
    .sort((a, b) => unlikeness(b) - unlikeness(a));
  const foreign = ranked.filter(isAnotherExam).map(({ name }) => {
    const message =
      `The batch ${quote(name)} is not learned from: its items do not behave as in the dataset's own responses, so it looks ` +
      "like another exam with the same item names. Remove it with the batches command, or train it as a dataset of its own.";
    return { name, message };
  });
  return { foreign, leastAlike: ranked.filter((batch) => !isAnotherExam(batch)).map(({ name }) => name) };
}

/**
 * Students × skills. A label describes a student at one time, so the dataset's labels go to each id's first
 * sitting, and a batch's to the sitting in that batch.
 */
export async function readSittingLabels(
  { ids, batches, labelled }: Sittings,
  file: SourceFile | undefined,
  skills: readonly string[],
): Promise<Labels> {
  if (file && !batches && labelled.length === 0) return readLabels(file, { ids, skills });
  const labels = new Int8Array(ids.length * skills.length);
  const notices: Notice[] = [];
  const place = async (source: Sittings["labelled"][number]): Promise<void> => {
    const judged = await readLabels(source.file, { ids: source.ids, skills });
    judged.labels.forEach((label, cell) => {
      const row = source.rows[Math.floor(cell / skills.length)];
      if (label !== NOT_JUDGED) labels[row * skills.length + (cell % skills.length)] = label;
    });
    notices.push(...judged.notices);
  };
  if (file) {
    const firstRows = new Map<string, number>();
    for (const [row, id] of [...ids].entries()) if (!firstRows.has(id)) firstRows.set(id, row);
    await place({ file, ids: [...firstRows.keys()], rows: [...firstRows.values()] });
  }
  for (const source of labelled)
    notices.push(...(await readBatches([source.file], () => place(source))).notices);
  return { labels, notices };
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
