import { InputError, quote } from "../contracts/errors.ts";
import type { Notice } from "../contracts/files.ts";
import type { Query, Reply } from "../contracts/replier.ts";
import type { Store } from "../storage/store.ts";
import { readClassList } from "../tables/class-list.ts";
import { batchOptions } from "../tables/json.ts";
import { learnableBatches, readStoredBatches } from "./batch-receipts.ts";
import { keys } from "./keys.ts";
import { type Kind, STUDENTS, sortFiles } from "./kinds.ts";
import type { ModelCache } from "./model-cache.ts";
import type { Release } from "./records.ts";
import { askModel, headed } from "./replies.ts";
import { readPlan } from "./runs.ts";
import type { ReplyHead } from "./schemas.ts";
import { currentFiles, type Snapshot } from "./snapshot.ts";
import { readBlob } from "./stored.ts";
import { joinReplies, type Part, withClassList } from "./student-replies.ts";

export interface ResultsRequest {
  readonly dataset: string;
  /** The live release, unless one is named. */
  readonly release?: number;
  readonly options?: Query["options"];
  readonly sheetOnly?: boolean;
}

type Asking = { readonly query: Query; readonly batch?: string };

const eachBatch = ({ batches }: Snapshot): Asking[] =>
  batches.map((file) => ({ query: { file, options: batchOptions(file) }, batch: file.name }));

/** What to ask a release, to hear of its own students. */
const OWN_STUDENTS: Readonly<Record<Kind, (snapshot: Snapshot) => Asking[]>> = {
  mastery({ files, batches }) {
    const { responses, labels } = sortFiles(files).tables;
    return [{ query: { file: responses, labels, batches } }];
  },
  grades: (snapshot) => [
    { query: { file: sortFiles(snapshot.files).tables.gradebook } },
    ...eachBatch(snapshot),
  ],
  adaptive: eachBatch,
  bloom: () => [],
  course: ({ files }) => [{ query: { json: null, tables: sortFiles(files).tables } }],
};

/** What a release says of the students that it was trained on. */
export async function resultsOf(
  store: Store,
  models: ModelCache,
  request: ResultsRequest,
): Promise<Reply<ReplyHead>> {
  const release = await models.release(request.dataset, request.release);
  const { snapshot, notices } = await sourcesOf(store, release);
  const askings = OWN_STUDENTS[release.kind](snapshot);
  if (askings.length === 0) throw noStudents(release);
  const parts: Part[] = [];
  for (const { query, batch } of askings) {
    try {
      parts.push({
        batch,
        reply: await askModel(models, release, {
          ...query,
          options: { ...query.options, ...request.options },
          // Batches are joined to the rest by their JSON.
          sheetOnly: request.sheetOnly && askings.every(({ batch }) => batch === undefined),
        }),
      });
    } catch (error) {
      if (!(error instanceof InputError) || batch === undefined) throw error;
      notices.push({ code: "batch-passed-over", message: `${quote(batch)} is left out. ${error.message}` });
    }
  }
  if (parts.length === 0) throw noStudents(release);
  const list = sortFiles(snapshot.files).tables[STUDENTS];
  const joined = joinReplies(parts);
  const reply = list ? withClassList(joined, await readClassList(list), list.name) : joined;
  return headed(release, { ...reply, notices: [...notices, ...reply.notices] });
}

function noStudents({ dataset, kind }: Release): InputError {
  return kind === "bloom"
    ? new InputError("wrong-kind", `${quote(dataset)} is a bloom dataset, which has no students. Use bloom.`)
    : new InputError(
        "no-students",
        `${quote(dataset)} holds no student's answers yet. Add some with diagnose --keep.`,
      );
}

async function sourcesOf(store: Store, release: Release): Promise<{ snapshot: Snapshot; notices: Notice[] }> {
  const { dataset, kind, number, run } = release;
  const kept = await readBlob<Snapshot>(store, keys.snapshot(release));
  // A bank learns from no answers, so its students are those whose answers are stored now.
  const batches =
    kind === "adaptive" ? await readStoredBatches(store, await learnableBatches(store, dataset)) : undefined;
  if (kept) return { snapshot: { files: kept.files, batches: batches ?? kept.batches }, notices: [] };

  // Format 1 let a released run's snapshot expire.
  const [current, plan] = await Promise.all([currentFiles(store, dataset), readPlan(store, dataset, run)]);
  const isExact = plan?.fingerprint === current.fingerprint && plan.batchFingerprint === "";
  const message = `The files that release ${number} was trained on are no longer kept. These are the students of the dataset's present files.`;
  if (sortFiles(current.files()).kind !== kind)
    throw new InputError("no-students", message.replace(/ These.*/, ""));
  return {
    snapshot: { files: current.files(), batches: batches ?? [] },
    notices: isExact ? [] : [{ code: "snapshot-expired", message }],
  };
}
