import { argmax, clamp, range, sum } from "../../../../numerics/statistics.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { profilePosterior, skillMastery } from "../../model/posterior.ts";
import { profileSpace } from "../../model/profiles.ts";
import type { ResponseModel } from "../../model/response-model.ts";
import { figure } from "../checks.ts";
import type { LikelihoodChecks } from "./results.ts";

/**
 * The chance that two parallel tests give a student the same call, Σ_α π_α Σ_c P(c | α)² (Johnson & Sinharay 2018).
 * P(c | α) is the share of call c among the students, each weighted by their posterior for α. Our addition:
 * a student is not paired with themselves, which would flatter a model of many profiles.
 */
export function consistencyOf(model: ResponseModel, exam: BinaryExam): LikelihoodChecks["consistency"] {
  const [space, posteriorOf] = [profileSpace(model), profilePosterior(model)];
  const [totals, squares] = [new Float64Array(space.size), new Float64Array(space.size)];
  // For each skill and then for the whole profile: per call, the weight in each profile of those given it.
  const byCall = range(space.skillCount + 1).map(() => new Map<number, Float64Array>());
  for (const student of range(exam.studentCount)) {
    const { probabilities } = posteriorOf(exam.answers, student * exam.itemSkills.length);
    for (let profile = 0; profile < space.size; profile++) {
      totals[profile] += probabilities[profile];
      squares[profile] += probabilities[profile] ** 2;
    }
    [...skillMastery(probabilities, space).map(Math.round), argmax(probabilities)].forEach((call, at) => {
      const weights = byCall[at].get(call) ?? new Float64Array(space.size);
      for (let profile = 0; profile < space.size; profile++) weights[profile] += probabilities[profile];
      byCall[at].set(call, weights);
    });
  }
  const agreements = byCall.map((calls) => {
    const agreeing = totals.map((total, profile) => {
      const same = sum([...calls.values()].map((weights) => weights[profile] ** 2)) - squares[profile];
      const pairs = total ** 2 - squares[profile];
      return pairs > 0 ? total * clamp(same / pairs, 0, 1) : 0;
    });
    return figure(sum(agreeing) / exam.studentCount);
  });
  return { skills: agreements.slice(0, -1), profile: agreements[space.skillCount] };
}
