import { parseInput } from "../shared/contracts/errors.ts";
import type { SourceFile } from "../shared/contracts/files.ts";
import type { Query } from "../shared/contracts/replier.ts";
import { type Step, type StepRequest, stepRequestSchema } from "../shared/contracts/steps.ts";
import type { MasteryChecks } from "../shared/kinds/mastery/checks/checks.ts";
import type { StudentDiagnosis } from "../shared/kinds/mastery/model/diagnosis.ts";
import type { MasteryReply } from "../shared/kinds/mastery/schemas.ts";
import type { MasterySettings } from "../shared/kinds/mastery/settings.ts";
import { viewOfRelease } from "../shared/pipeline/inspection.ts";
import { ModelCache } from "../shared/pipeline/model-cache.ts";
import { exportedFiles, readChecks } from "../shared/pipeline/model-files.ts";
import { nextStep, replyWith } from "../shared/pipeline/replies.ts";
import { resultsOf } from "../shared/pipeline/results.ts";
import type { ReleaseView, ReplyHead } from "../shared/pipeline/schemas.ts";
import { SETTINGS_FILE } from "../shared/pipeline/settings-file.ts";
import { MemoryStore } from "../shared/storage/memory-store.ts";
import type { RecordedQuery } from "../shared/tables/recorded.ts";
import { LocalRunner } from "./local/runner.ts";
import { trainOnFiles } from "./local/training.ts";

// biome-ignore lint/performance/noBarrelFile: callers need the class to tell bad input from a fault.
export { InputError } from "../shared/contracts/errors.ts";

/** The text of a CSV or TSV file, or the bytes of any file that the command line reads. */
export type TableContent = string | Uint8Array;

export interface ExamTables {
  readonly qmatrix: TableContent;
  readonly responses: TableContent;
  readonly labels?: TableContent;
  readonly students?: TableContent;
}

export type Settings = Partial<MasterySettings>;
export type Diagnosis = ReplyHead & MasteryReply;

export interface TrainedModel {
  /** The winning method, the comparison and the checks, as `inspect` gives them. */
  readonly release: ReleaseView & { readonly checks: MasteryChecks };
  /** The students that it was trained on, using their labels too. */
  results(options?: { readonly detail?: boolean }): Promise<Diagnosis>;
  /** `detail` adds the items and each student's answers. */
  diagnose(
    students: TableContent | RecordedQuery,
    options?: { readonly detail?: boolean },
  ): Promise<Diagnosis>;
  /** One step of an adaptive test. */
  next(request: StepRequest): Promise<Step<StudentDiagnosis>>;
  /** `model.onnx` and `card.json`. */
  export(): Promise<SourceFile[]>;
}

const DATASET = "exam";

const isTable = (content: unknown): content is TableContent =>
  typeof content === "string" || content instanceof Uint8Array;

function fileOf(name: string, content: TableContent): SourceFile {
  return { name, bytes: typeof content === "string" ? Buffer.from(content) : content };
}

/** Runs the whole pipeline in memory, on the calling thread. Bad input throws InputError. */
export async function train(tables: ExamTables, settings: Settings = {}): Promise<TrainedModel> {
  const store = new MemoryStore();
  const runner = new LocalRunner(store);
  const files = Object.entries(tables).flatMap(([table, content]) =>
    content === undefined ? [] : fileOf(`${table}.csv`, content),
  );
  await trainOnFiles({ services: runner.services, runner }, DATASET, [
    ...files,
    fileOf(SETTINGS_FILE, JSON.stringify(settings)),
  ]);
  const models = new ModelCache(store);
  const release = await models.release(DATASET);
  return {
    release: { ...viewOfRelease(release), checks: (await readChecks(store, release)) as MasteryChecks },
    results: async (options) =>
      (await resultsOf(store, models, { dataset: DATASET, options })).json() as Diagnosis,
    async diagnose(students, options) {
      const query: Query = isTable(students) ? { file: fileOf("students", students) } : { json: students };
      return (await replyWith(models, release, { ...query, options })).json() as Diagnosis;
    },
    next: async (request) =>
      (await nextStep(
        models,
        DATASET,
        parseInput(stepRequestSchema, request, "bad-request"),
      )) as Step<StudentDiagnosis>,
    export: () => exportedFiles(store, release),
  };
}
