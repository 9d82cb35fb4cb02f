// Every prior of the `bayes` model. They are our own, chosen on simulated classrooms and samples of public
// exams. Most are mixtures of a tight and a loose belief, so that a class that is as expected borrows much
// strength and one that is not can say so.

/** One way that a family of values may be: normal about its centre with `spread`. */
export interface FamilyShape {
  readonly spread: number;
  /** The standard deviation of the family's centre about the prior's. */
  readonly hold: number;
  readonly logWeight: number;
}

export interface FamilyPrior {
  readonly centre: number;
  readonly shapes: readonly FamilyShape[];
}

function shapes(weight: number, holds: readonly number[], spreads: readonly number[]): FamilyShape[] {
  return holds.flatMap((hold) => spreads.map((spread) => ({ spread, hold, logWeight: Math.log(weight) })));
}

const ALIKE = [0.1, 0.16, 0.25, 0.3, 0.36, 0.43, 0.52];
const VARIED = [0.7, 0.9, 1.3];

/** Items that are alike tend to have a guess near their slip. Items of varied difficulty may centre anywhere. */
export const EASINESS: FamilyPrior = {
  centre: 0,
  shapes: [
    ...shapes(4, [0.15], ALIKE),
    ...shapes(1, [0.5], ALIKE),
    ...shapes(0.3, [1.2], ALIKE),
    ...shapes(1, [0.5, 1.2], VARIED),
  ],
};

/** The centre is an item with a guess and a slip of 0.2. */
export const LOG_GAP: FamilyPrior = {
  centre: 1,
  shapes: shapes(1, [0.4], [0.08, 0.12, 0.16, 0.19, 0.22, 0.26, 0.3, 0.38, 0.5]),
};

/** An item unlike the others, such as one with a wrong key. */
export const ODD_ITEM = { share: 0.005, easinessSpread: 2.5, logGap: 0, logGapSpread: 1.5 } as const;

/** The weight of each set of one, two, and up to all five rules, as the rules that an exam uses. */
export const RULE_SET_WEIGHTS = [1, 0.15, 0.15, 0.4, 1.5];

/**
 * The logit of each skill's share of masters. Without labels, answers barely tell a strong class from an easy
 * exam, so the level is held near one half until they do.
 */
export const THRESHOLD: FamilyPrior = {
  centre: 0,
  shapes: [
    ...shapes(4, [0.05], [0.04]),
    ...shapes(3, [0.15], [0.3, 0.45, 0.6]),
    ...shapes(1.5, [0.15], [0.15, 0.85, 1.2]),
    ...shapes(0.7, [0.9], [0.15, 0.35, 0.6, 1]),
  ],
};

/**
 * Between the traits behind any two skills; the highest make the skills a ladder. The first weight is of no
 * correlation at all, and each other is spread over the stretch up to its value.
 */
export const CORRELATIONS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 0.98];
export const CORRELATION_WEIGHTS = [6, 0.3, 0.5, 1.2, 2, 2.5, 2.5, 1.8, 1, 0.7, 0.7, 0.7];

/**
 * How many students the common ability counts for, against the profiles that the class itself shows. A small
 * class can seem to have a shape of its own by chance, so the low values need strong evidence.
 */
export const CONCENTRATIONS = [3, 8, 20, 60, 200, 1000, 10_000];
export const CONCENTRATION_WEIGHTS = [0.001, 0.003, 0.02, 0.1, 0.5, 1, 10];

/** Beta priors: a student's labels are unrelated to them; one label is wrong; a Q-matrix entry is wrong. */
export const WRONG_PROFILE = [0.5, 2.5] as const;
export const WRONG_LABEL = [0.7, 6] as const;
export const WRONG_ENTRY = [0.5, 12] as const;

/**
 * Weak items cut a continuum of ability into masters and others, and a small class can put that cut almost
 * anywhere by chance. Unless labels say where it lies, an anchor then holds the model to what real exams show.
 */
export const ANCHOR = {
  /** The items' mean rise from guess to top at which the anchor begins, and at which it is full. */
  sharpRise: 0.5,
  weakRise: 0.38,
  /** Of the mean threshold: a little over half of the skills are mastered. */
  centre: 0.35,
  spread: 0.15,
  /** Times the correlation, added to the log prior. */
  correlationTilt: 5,
  /** Over the concentration, taken from the log prior: a small one would let the shares slip the anchor. */
  looseCost: 100,
  /** The share of doubt about the Q-matrix that goes, since revising it would only trace more of the continuum. */
  doubtRemoved: 0.9,
} as const;
