import { sigmoid } from "../../../../../numerics/probability.ts";

/**
 * One draw of the model in which a skill is a matter of degree, a multidimensional item response model:
 *
 *   z_ik = √ρ · c_i + √(1 − ρ) · e_ik, with c and e standard normal,
 *   P(right) = guess + (1 − guess − slip) · sigmoid(a_j · mean_k z_ik + d_j), over the item's skills k.
 */
export interface DegreeDraw {
  /** ρ. */
  readonly correlation: number;
  readonly guess: number;
  readonly slip: number;
  /** Per item, a_j and d_j. */
  readonly slopes: Float64Array;
  readonly intercepts: Float64Array;
  /** Per skill, the class's level μ_k in logits. An item's intercept is normal about the mean of its skills' levels. */
  readonly levels: Float64Array;
}

export function chanceAt({ guess, slip }: Pick<DegreeDraw, "guess" | "slip">, logit: number): number {
  return guess + (1 - guess - slip) * sigmoid(logit);
}

/** Normal priors, as a centre and a standard deviation. They are our own, and wide on the class's level. */
export const PRIORS = {
  level: [0, 2],
  /** Of a skill's level about the class's. */
  skillSpread: 0.9,
  /** The log of the standard deviation of intercepts about their skills' level. */
  logItemSpread: [-0.2, 0.5],
  /** The log of the items' common slope, which is the class's spread in logits, and of one item's about it. */
  logSlope: [0.35, 0.5],
  slopeSpread: 0.25,
  logitCorrelation: [0.6, 1.3],
  logitGuess: [-2, 1],
  logitSlip: [-3.2, 0.8],
  /** A label is read as one more item on its skill: sharp, of any difficulty, and with errors of its own. */
  labelLogSlope: [1.3, 0.6],
  labelSpread: 3,
  logitLabelError: [-2.3, 1.2],
} as const;
