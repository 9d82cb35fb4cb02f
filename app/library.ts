import { loadExport } from "./library/exported.ts";
import { modelOf } from "./library/model.ts";
import { NODE } from "./library/node.ts";
import type {
  BankTables,
  ExamTables,
  GradebookTables,
  QuestionTables,
  Settings,
  TrainedModel,
} from "./library/training-types.ts";
import type { CourseTables, Kind, LoadOptions, Model, ModelSource } from "./library/types.ts";

// biome-ignore lint/performance/noBarrelFile: this is the package's entry.
export { InputError } from "../shared/contracts/errors.ts";
export { bloom } from "./library/queries.ts";
export type * from "./library/training-types.ts";
export type * from "./library/types.ts";

/** Opens what `skillscope export` or a model's `save` wrote. Bad input throws InputError. */
export async function load<Of extends Kind = Kind>(
  source: ModelSource,
  options?: LoadOptions<Of>,
): Promise<Model<Of>> {
  return (await modelOf(await loadExport(NODE, source, options?.kind))) as Model<Of>;
}

/** Learns a teacher's final grades from the marks. */
export function train(
  tables: GradebookTables,
  settings?: Settings<"grades">,
): Promise<TrainedModel<"grades">>;
/** Learns Bloom's levels from labelled questions. */
export function train(tables: QuestionTables, settings?: Settings<"bloom">): Promise<TrainedModel<"bloom">>;
/** Makes an adaptive test of a bank of items by topic. */
export function train(tables: BankTables, settings?: Settings<"adaptive">): Promise<TrainedModel<"adaptive">>;
/** Learns mastery over a course of quizzes. */
export function train(tables: CourseTables, settings?: Settings<"course">): Promise<TrainedModel<"course">>;
/** Runs the whole pipeline in memory, on a worker thread. Bad input throws InputError. */
export function train(tables: ExamTables, settings?: Settings): Promise<TrainedModel>;
export async function train(tables: unknown, settings: unknown = {}): Promise<object> {
  return (await import("./library/train.ts")).trainModel(tables, settings);
}
