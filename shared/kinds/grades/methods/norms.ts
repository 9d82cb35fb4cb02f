import { constant, indices, input, type Value } from "../../../network/graph.ts";
import { concat, gather, multiply, subtract } from "../../../network/operators.ts";
import { dot, mean, range, variance } from "../../../numerics/statistics.ts";
import type { CategoryNorm } from "../card.ts";
import { INPUTS, type Summary, standingElsewhere, standings } from "../features.ts";
import type { Marks } from "../tables/gradebook.ts";

/** One input of one category, and what makes it a standard score. */
export interface Feature {
  readonly name: keyof Summary;
  readonly category: number;
  readonly centre: number;
  readonly factor: number;
}

export function fitNorms(students: readonly Marks[]): CategoryNorm[] {
  const moments = range(students[0].length).map((category) => {
    const means = students.map((marks) => mean(marks[category])).filter((value) => !Number.isNaN(value));
    return { mean: mean(means) || 0, spread: spreadOf(means) };
  });
  const scores = students.map((marks) => standings(marks, moments));
  return moments.map((moment, category) => {
    const marked = scores.filter((own) => !Number.isNaN(own[category]));
    const here = marked.map((own) => own[category]);
    const elsewhere = marked.map((own) => standingElsewhere(own, category));
    const counts = students.map((marks) => marks[category].length);
    return {
      ...moment,
      slope: dot(here, elsewhere) / (dot(elsewhere, elsewhere) + 1),
      fewestMarks: counts.reduce((a, b) => Math.min(a, b)),
      mostMarks: counts.reduce((a, b) => Math.max(a, b)),
    };
  });
}

/** Equal values can leave a variance of rounding error, which must not be blown up into a feature. */
function spreadOf(values: readonly number[]): number {
  const spread = Math.sqrt(variance(values));
  return spread > 1e-6 * Math.abs(mean(values)) ? spread : 0;
}

/** Every category's mean, in order, then the other `used` inputs wherever they vary. */
export function fitFeatures(summaries: readonly Summary[], used: readonly (keyof Summary)[]): Feature[] {
  const features = INPUTS.filter((name) => used.includes(name)).flatMap((name) =>
    summaries[0][name].map((_, category) => {
      const values = summaries.map((summary) => summary[name][category]);
      const spread = spreadOf(values);
      return { name, category, centre: mean(values), factor: spread && 1 / spread };
    }),
  );
  return features.filter(({ name, factor }) => name === "means" || factor !== 0);
}

export function standardise(summary: Summary, features: readonly Feature[]): Float64Array {
  return new Float64Array(
    features.map(({ name, category, centre, factor }) => (summary[name][category] - centre) * factor),
  );
}

export function isOrdered(features: readonly Feature[]): boolean {
  return features.some(({ name }) => name === "trends");
}

/** `standardise`, as the first operators of a graph. */
export function standardisedInputs(features: readonly Feature[], categories: number): Value {
  // A graph that does not use the order of marks does not ask for it.
  const names = INPUTS.filter((name) => isOrdered(features) || name !== "trends");
  const inputs = concat(names.map((name) => input(name, ["students", categories])));
  const chosen = gather(
    inputs,
    indices(features.map(({ name, category }) => names.indexOf(name) * categories + category)),
    1,
  );
  const centred = subtract(chosen, constant(features.map(({ centre }) => centre)));
  return multiply(centred, constant(features.map(({ factor }) => factor)));
}
