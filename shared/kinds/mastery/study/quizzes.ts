import type { QuizRecipe } from "../simulation/quiz.ts";

const QUIZ: QuizRecipe = {
  studentCount: 28,
  skillCount: 4,
  itemCount: 16,
  shared: 0.25,
  rule: "dina",
  correlation: 0.5,
  guess: [0.1, 0.3],
  slipAndGuess: [0.05, 0.25],
};

const kinds = (
  base: Partial<QuizRecipe>,
  changes: Record<string, Partial<QuizRecipe>>,
): Record<string, QuizRecipe> =>
  Object.fromEntries(
    Object.entries(changes).map(([kind, change]) => [kind, { ...QUIZ, ...base, ...change }]),
  );

const LEVELS: Record<string, Partial<QuizRecipe>> = {
  "a pre-test": { masteryShare: [0.03, 0.15] },
  "a third have mastered": { masteryShare: [0.25, 0.4] },
  "half have mastered": {},
  "most have mastered": { masteryShare: [0.75, 0.95] },
};

/** Classes at every level, whose skills are yes or no. */
export const CLASSES = kinds(
  {},
  {
    "nobody has mastered": { masteryShare: [0, 0], guess: [0.2, 0.3] },
    ...LEVELS,
    "everybody has mastered": { masteryShare: [1, 1] },
    "uneven skills": { masteryShare: [0.05, 0.95] },
    "weak items": { guess: [0.25, 0.4], slipAndGuess: [0.15, 0.3], masteryShare: [0.3, 0.7] },
    "written answers": {
      guess: [0, 0.08],
      slipAndGuess: [0.1, 0.3],
      masteryShare: [0.2, 0.8],
      rule: "mixed",
    },
    "eight students": { studentCount: 8, masteryShare: [0.2, 0.8] },
    "a five-item ticket": { skillCount: 2, itemCount: 5, shared: 0.2, masteryShare: [0.2, 0.8] },
    "blanks for the unknown": { blanks: 0.6, masteryShare: [0.3, 0.7] },
  },
);

export const POINTS = kinds(
  { itemCount: 8, points: [2, 4] },
  { ...LEVELS, "uneven skills": { masteryShare: [0.05, 0.95] } },
);

export const CONTINUOUS = kinds(
  { rule: "acdm", guess: [0.15, 0.25] },
  {
    "a very weak class": { ability: -1.5 },
    "a weak class": { ability: -0.75, rule: "dina" },
    "an average class": { ability: 0 },
    "a strong class": { ability: 0.75, rule: "dina" },
    "a very strong class": { ability: 1.5 },
  },
);
