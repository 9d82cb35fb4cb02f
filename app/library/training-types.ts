import type { BloomChecks } from "../../shared/kinds/bloom/checks.ts";
import type { BloomMethod } from "../../shared/kinds/bloom/data.ts";
import type { BloomSettings } from "../../shared/kinds/bloom/settings.ts";
import type { GradesChecks } from "../../shared/kinds/grades/checks.ts";
import type { GradesMethod } from "../../shared/kinds/grades/methods/fit.ts";
import type { GradesSettings } from "../../shared/kinds/grades/settings.ts";
import type { MasteryChecks } from "../../shared/kinds/mastery/checks/checks.ts";
import type { CourseSettings } from "../../shared/kinds/mastery/course/card.ts";
import type { CourseChecks } from "../../shared/kinds/mastery/course/checks.ts";
import type { ClassicalRule } from "../../shared/kinds/mastery/methods/classical/rules.ts";
import type { MethodName as MasteryMethod } from "../../shared/kinds/mastery/methods/methods.ts";
import type { MasterySettings } from "../../shared/kinds/mastery/settings.ts";
import type { AdaptiveMethod } from "../../shared/kinds/topic-bank/card.ts";
import type { AdaptiveChecks } from "../../shared/kinds/topic-bank/checks.ts";
import type { AdaptiveSettings } from "../../shared/kinds/topic-bank/settings.ts";
import type { ReleaseView } from "../../shared/pipeline/schemas.ts";
import type {
  CourseDiagnosis,
  DetailOptions,
  Diagnosis,
  Grades,
  Kind,
  Model,
  QMatrix,
  Students,
  Table,
} from "./types.ts";

export interface ExamTables {
  readonly qmatrix: QMatrix;
  readonly responses: Students;
  readonly labels?: Table;
  readonly students?: Table;
  readonly prerequisites?: Table;
}

export interface GradebookTables {
  readonly gradebook: Students;
  readonly students?: Table;
}

export interface QuestionTables {
  readonly questions: Table;
}

export interface BankTables {
  readonly bank: Table;
  readonly topics?: Table;
  readonly trajectories?: Table;
  readonly decisions?: Table;
  readonly students?: Table;
}

interface Kinds {
  mastery: { method: MasteryMethod; settings: MasterySettings; checks: MasteryChecks; results: Diagnosis };
  course: {
    method: "bayes" | ClassicalRule;
    settings: CourseSettings;
    checks: CourseChecks;
    results: CourseDiagnosis;
  };
  grades: { method: GradesMethod; settings: GradesSettings; checks: GradesChecks; results: Grades };
  bloom: { method: BloomMethod; settings: BloomSettings; checks: BloomChecks; results: never };
  adaptive: { method: AdaptiveMethod; settings: AdaptiveSettings; checks: AdaptiveChecks; results: never };
}

export type MethodName<Of extends Kind = "mastery"> = Kinds[Of]["method"];

/** Those of `settings.json`. */
export type Settings<Of extends Kind = "mastery"> = Partial<Omit<Kinds[Of]["settings"], "methods">> & {
  readonly methods?: readonly MethodName<Of>[];
};

interface OwnStudents<Results> {
  /** The students that it was trained on, using their labels too. */
  results(options?: DetailOptions): Promise<Results>;
}

export type TrainedModel<Of extends Kind = "mastery"> = Model<Of> & {
  /** The winning method, the comparison and the checks, as `inspect` gives them. */
  readonly release: ReleaseView & { readonly method: MethodName<Of>; readonly checks: Kinds[Of]["checks"] };
  /** Writes the files of `export()` into a folder, for `load`. They hold no student data. */
  save(folder: string | URL): Promise<void>;
} & (Of extends "bloom" | "adaptive" ? unknown : OwnStudents<Kinds[Of]["results"]>);
