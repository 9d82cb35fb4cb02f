import type { ResponseModel } from "./model/response-model.ts";
import type { MasterySettings } from "./settings.ts";

export interface CardItem {
  readonly name: string;
  readonly text?: string;
  readonly key?: string;
  /** Full marks, where that is not 1. */
  readonly points?: number;
  /** The model was trained on marks out of `points`, and reads later ones so. */
  readonly marksArePoints?: boolean;
}

/** With `model.onnx`, all that is needed to diagnose. */
export interface MasteryCard {
  /** The columns of the graph's input, in order. */
  readonly items: readonly CardItem[];
  /** The columns of the graph's outputs, in order. */
  readonly skills: readonly string[];
  /** Every skill of the Q-matrix in its order, those that no item measures included. */
  readonly allSkills: readonly string[];
  /** Items of the Q-matrix that the model leaves out. A batch may hold them. */
  readonly unusedItems: readonly CardItem[];
  readonly inputs: Readonly<Record<string, string>>;
  readonly outputs: Readonly<Record<string, string>>;
  /** The graph takes shares of the points and skips; see `graphInput`. Otherwise it knows only right and wrong. */
  readonly readsCredit?: boolean;
  /** How much of a wrong answer a skip counts for in the graph, from 0 to 1. */
  readonly skipWeight?: number;
  readonly responseModel: ResponseModel;
  readonly settings: MasterySettings;
}
