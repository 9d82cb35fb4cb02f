import type { Reading } from "../../tables/reading.ts";
import type { KnownItem } from "../../tables/responses/layout.ts";
import type { ResponseModel } from "./model/response-model.ts";
import type { MasterySettings } from "./settings.ts";

/** With `model.onnx`, all that is needed to diagnose. */
export interface MasteryCard {
  /** The columns of the graph's input, in order. */
  readonly items: readonly KnownItem[];
  /** Where each of `items` stands in the Q-matrix, from 0. Earlier releases lack it. */
  readonly itemPlaces?: readonly number[];
  /** The columns of the graph's outputs, in order. */
  readonly skills: readonly string[];
  /** Every skill of the Q-matrix in its order, those that no item measures included. */
  readonly allSkills: readonly string[];
  /** Items of the Q-matrix that the model leaves out. A batch may hold them. */
  readonly unusedItems: readonly KnownItem[];
  /** How the dataset's responses were read. Releases of format 1 may lack it. */
  readonly reading?: Reading;
  readonly inputs: Readonly<Record<string, string>>;
  readonly outputs: Readonly<Record<string, string>>;
  /** The graph takes shares of the points and skips; see `graphInput`. Otherwise it knows only right and wrong. */
  readonly readsCredit?: boolean;
  /** How much of a wrong answer a skip counts for in the graph, from 0 to 1. */
  readonly skipWeight?: number;
  /** Per skill, the expected share of its points that counts as mastered, where the method judges by one. */
  readonly masteryLevels?: readonly number[];
  readonly responseModel: ResponseModel;
  readonly settings: MasterySettings;
}
