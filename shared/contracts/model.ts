/** A dense row-major array. */
export interface Tensor {
  readonly data: Float32Array;
  readonly shape: readonly number[];
}

/** A loaded ONNX file. */
export interface Session {
  /** Gives every output, or those of `wanted` that the graph has. */
  run(inputs: Readonly<Record<string, Tensor>>, wanted?: readonly string[]): Promise<Record<string, Tensor>>;
  close(): Promise<void>;
}

export const CARD = "card.json";

/** What a method exports. */
export interface Model<Card = unknown> {
  /** ONNX files by name, without the extension. A model of one file calls it `model`. */
  readonly graphs: Readonly<Record<string, Uint8Array>>;
  /** Plain JSON with all that another program needs to use the graphs, and no student data. */
  readonly card: Card;
}

/** A model whose graphs are loaded. */
export interface OpenModel<Card = unknown> {
  readonly sessions: Readonly<Record<string, Session>>;
  readonly card: Card;
}
