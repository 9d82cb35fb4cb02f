import type { Engine } from "../../../contracts/settings.ts";
import type { Random } from "../../../numerics/random.ts";
import type { MarkingSettings } from "../../../tables/settings.ts";
import type { ResponseModel } from "../model/response-model.ts";
import type { Maximum } from "./classical/search.ts";

export interface FitOptions {
  readonly random: Random;
  readonly engine: Engine;
  /** For the classical fits: mastering one more skill never lowers the chance of a right answer. */
  readonly monotone: boolean;
  /** The user named the method and this fit may be released, so it is worth more time than a default run has. */
  readonly thorough?: boolean;
  /** For the methods that judge by expected scores. The settings of these names, or their defaults if absent. */
  readonly masteryLevel?: number;
  readonly unanswered?: MarkingSettings["unanswered"];
}

export interface MethodFit {
  /**
   * An ONNX file from `answers` [students, items] (1 right, −1 wrong, 0 unanswered) to `mastery` and
   * `profile` [students, skills] and `confidence` [students]. Where profiles are listed by a model of
   * the answers, it also gives `logLikelihood` [students]. All are float32.
   */
  readonly graph: Uint8Array;
  /** The graph also takes shares of the points and skips; see `graphInput`. */
  readonly readsCredit?: boolean;
  readonly skipWeight?: number;
  /** Per skill, the expected share of its points that counts as mastered, from a method that judges by one. */
  readonly masteryLevels?: readonly number[];
  readonly responseModel: ResponseModel;
  /** Figures for `inspect`, such as `logLikelihood`, `aic`, `bic` and `converged`. */
  readonly fit: Readonly<Record<string, number | boolean>>;
  /** From a classical fit, for the tests that hold at a maximum of the likelihood. */
  readonly maximum?: Maximum;
  /** 95% bounds, shaped like `responseModel.chances`, from a method that has its own. */
  readonly intervals?: { readonly low: number[][]; readonly high: number[][] };
  /** Students × skills: the probability that each given label is wrong, from a method that models it. */
  readonly labelDoubts?: Float32Array;
  /** Items × skills: the probability that the item requires the skill, from a method that doubts that. */
  readonly requirementChances?: readonly (readonly number[])[];
}
