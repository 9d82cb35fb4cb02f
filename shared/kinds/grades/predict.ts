import type { OpenModel, Tensor } from "../../contracts/model.ts";
import { argmax, sum } from "../../numerics/statistics.ts";
import type { GradesCard } from "./card.ts";
import { INPUTS, type Summary, summarise } from "./features.ts";
import { isFine, type Scale } from "./scale.ts";
import type { Marks } from "./tables/gradebook.ts";

/** Grades are places on the scale. */
export interface Forecast {
  readonly grade: number;
  readonly confidence: number;
  readonly low: number;
  readonly high: number;
  readonly rangeConfidence: number;
}

const RANGE_PROBABILITY = 0.8;
const STUDENTS_PER_RUN = 4096;

/** A probability per grade, for each student. */
export function gradeProbabilities(
  model: OpenModel<GradesCard>,
  students: readonly Marks[],
): Promise<Float32Array[]> {
  return summaryProbabilities(model, students, (marks) => summarise(marks, model.card.norms));
}

export async function summaryProbabilities<Student>(
  { sessions, card }: OpenModel<GradesCard>,
  students: readonly Student[],
  summaryOf: (student: Student) => Summary,
): Promise<Float32Array[]> {
  const width = card.scale.grades.length;
  const rows: Float32Array[] = [];
  for (let start = 0; start < students.length; start += STUDENTS_PER_RUN) {
    const part = students.slice(start, start + STUDENTS_PER_RUN).map(summaryOf);
    const inputs = INPUTS.map((name) => [name, tensorOf(part.map((summary) => summary[name]))]);
    const { probabilities } = await sessions.model.run(Object.fromEntries(inputs));
    // The difference of two rounded sigmoids can fall a hair below zero.
    const data = probabilities.data.map((probability) => Math.max(0, probability));
    for (let row = 0; row < part.length; row++) rows.push(data.subarray(row * width, (row + 1) * width));
  }
  return rows;
}

function tensorOf(rows: readonly (readonly number[])[]): Tensor {
  const data = new Float32Array(rows.length * rows[0].length);
  for (const [index, row] of rows.entries()) data.set(row, index * row.length);
  return { data, shape: [rows.length, rows[0].length] };
}

/** The likeliest grade, or the median on a fine scale, and a run of grades around it that holds 80%. */
export function forecast(probabilities: Float32Array, scale: Scale): Forecast {
  const grade = isFine(scale) ? quantile(probabilities, 0.5) : argmax(probabilities);
  const [low, high] = isFine(scale)
    ? [
        quantile(probabilities, (1 - RANGE_PROBABILITY) / 2),
        quantile(probabilities, (1 + RANGE_PROBABILITY) / 2),
      ]
    : likeliestRun(probabilities, grade);
  const rangeConfidence = sum(probabilities.subarray(low, high + 1));
  return { grade, confidence: probabilities[grade], low, high, rangeConfidence };
}

function quantile(probabilities: Float32Array, share: number): number {
  let grade = 0;
  for (let held = probabilities[0]; held < share && grade < probabilities.length - 1; )
    held += probabilities[++grade];
  return grade;
}

function likeliestRun(probabilities: Float32Array, grade: number): [number, number] {
  let [low, high] = [grade, grade];
  for (let held = probabilities[grade]; held < RANGE_PROBABILITY && high - low < probabilities.length - 1; ) {
    const goesUp = (probabilities[high + 1] ?? -1) > (probabilities[low - 1] ?? -1);
    held += probabilities[goesUp ? ++high : --low];
  }
  return [low, high];
}
