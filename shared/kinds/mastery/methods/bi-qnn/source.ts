import { MASTERED, NOT_JUDGED } from "../../../../contracts/responses.ts";
import { logit, sigmoid } from "../../../../numerics/probability.ts";
import type { Random } from "../../../../numerics/random.ts";
import { clamp, dot, mean, range, sum } from "../../../../numerics/statistics.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { drawResponseModel } from "../../model/draw-model.ts";
import { drawAnswers, drawProfiles } from "../../model/draw-students.ts";
import { patternOfRow } from "../../model/profiles.ts";
import type { ResponseModel } from "../../model/response-model.ts";
import { answerMeans, hideAnswers, type TrainingRows } from "../training-rows.ts";

/** Simulated students, and the mean of the models that made them. */
export interface Source extends TrainingRows {
  readonly responseModel: ResponseModel;
}

/** Several models, so that the network does not learn the accidents of one. */
const MODELS = 8;
const STUDENTS_PER_MODEL = 1250;
/** The paper's correlation, and the span of its two item qualities. */
const RECIPE = { rule: "gdina", slipAndGuess: [0.05, 0.25], correlation: 0.5 } as const;
/** An item's drawn difficulty counts as this many students against the class's own answers. */
const DIFFICULTY_PRIOR = 10;
/** The level of mastery that the answers suggest counts as this many labelled students. */
const LEVEL_PRIOR = 5;
const SHIFT_ROUNDS = 8;

/**
 * The source domain of Bi-QNN: students of random G-DINA models on the exam's Q-matrix. The paper does not
 * say which models suit a real exam. Ours are moved to the class's level and to each item's difficulty,
 * or an easy test would make everyone a master.
 */
export function simulateSource(exam: BinaryExam, random: Random): Source {
  const { skillCount, itemSkills } = exam;
  const { counts, means } = answerMeans(exam.answers, itemSkills.length);
  const level = masteredShare(exam, dot(counts, means) / sum(counts));
  const studentCount = MODELS * STUDENTS_PER_MODEL;
  const answers = new Int8Array(studentCount * itemSkills.length);
  const labels = new Int8Array(studentCount * skillCount);
  const models = range(MODELS).map((at) => {
    const drawn = drawResponseModel(random, exam, { ...RECIPE, masteryShare: [level, level] });
    const profiles = drawProfiles(random, drawn, STUDENTS_PER_MODEL);
    const chances = drawn.chances.map((table, item) => {
      const shares = patternShares(itemSkills[item], profiles, skillCount);
      const right = (counts[item] * (1 + means[item])) / 2 + DIFFICULTY_PRIOR * dot(shares, table);
      return shiftChances(table, shares, right / (counts[item] + DIFFICULTY_PRIOR));
    });
    const model = { ...drawn, chances };
    answers.set(drawAnswers(random, model, profiles), at * STUDENTS_PER_MODEL * itemSkills.length);
    labels.set(profiles, at * profiles.length);
    return model;
  });
  hideAnswers(answers, exam, random);
  const chances = models[0].chances.map((table, item) =>
    table.map((_, pattern) => mean(models.map((model) => model.chances[item][pattern]))),
  );
  return { studentCount, answers, labels, responseModel: { ...models[0], chances } };
}

/**
 * The share of skills mastered. High scores may mean able students or easy items, and without labels
 * nothing here tells which, so the level goes about half of the way that the scores alone would take it.
 */
function masteredShare({ labels, skillCount }: BinaryExam, meanAnswer: number): number {
  const suggested = 0.5 + 0.4 * meanAnswer;
  const judged = labels.filter((label) => label !== NOT_JUDGED).length / skillCount;
  const mastered = labels.filter((label) => label === MASTERED).length / skillCount;
  return clamp((mastered + LEVEL_PRIOR * suggested) / (judged + LEVEL_PRIOR), 0.1, 0.9);
}

function patternShares(skills: readonly number[], profiles: Int8Array, skillCount: number): Float64Array {
  const shares = new Float64Array(2 ** skills.length);
  for (let first = 0; first < profiles.length; first += skillCount) {
    shares[patternOfRow(skills, profiles, first)] += skillCount / profiles.length;
  }
  return shares;
}

/** Adds one amount to every logit, so that Σ share · chance nears `target` and the order is kept. */
function shiftChances(chances: readonly number[], shares: Float64Array, target: number): readonly number[] {
  let shifted = chances;
  for (let round = 0; round < SHIFT_ROUNDS; round++) {
    const shift = logit(target) - logit(dot(shares, shifted));
    shifted = shifted.map((chance) => sigmoid(logit(chance) + shift));
  }
  return shifted;
}
