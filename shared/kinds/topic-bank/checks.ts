/** Whose choices a network learned: those in the dataset's tables, or the built-in rule's. */
export type LabelSource = "teacher-labelled" | "rule-labelled";

/** The shares of a teacher's held-out choices that a network and the built-in rule repeat. */
export interface Imitation {
  readonly network: number;
  readonly rule: number;
  /** Which of them is clearly closer to the teacher. */
  readonly closer: "network" | "rule" | "unclear";
}

export interface NetworkCheck {
  readonly labels: LabelSource;
  readonly trajectories: number;
  /** The single choices in those trajectories. */
  readonly choices: number;
  /** Where a teacher made them. Absent in format 1. */
  readonly imitation?: Imitation;
}

export interface TopicCheck {
  readonly topic: string;
  /** How many items it has at each difficulty, 1 to 5. */
  readonly items: readonly number[];
  /** The other topics that count towards its testedness. */
  readonly related: readonly { readonly topic: string; readonly relatedness: number }[];
}

/** What `inspect` shows of an adaptive dataset. */
export interface AdaptiveChecks {
  readonly topics: readonly TopicCheck[];
  readonly itemCount: number;
  /** The number of items per topic. Absent in format 1. */
  readonly recommended?: number;
  /** Items with a key, whose answers the server can score. */
  readonly keyedItems: number;
  /** Items with a normal time, for which response times count. */
  readonly timedItems: number;
  /** Its held-out agreement is in the comparison of methods. */
  readonly difficultyNetwork: NetworkCheck;
  readonly topicNetwork: NetworkCheck & {
    /** The share of decisions matched in trajectories left out of a trial fit. */
    readonly heldOutAgreement: number;
  };
}
