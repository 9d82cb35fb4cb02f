import { argmax, clamp, range, sum } from "../../../../numerics/statistics.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { profileSpace } from "../../model/profiles.ts";
import type { ResponseModel } from "../../model/response-model.ts";
import { figure } from "../checks.ts";
import { forEachPosterior } from "./posteriors.ts";
import type { LikelihoodChecks } from "./results.ts";

/** Most of many profiles are this unlikely for any one student, and add nothing that shows. */
const NEGLIGIBLE = 1e-7;

/**
 * The chance that two parallel tests give a student the same call, Σ_α π_α Σ_c P(c | α)² (Johnson & Sinharay 2018).
 * P(c | α) is the share of call c among the students, each weighted by their posterior for α. Our addition:
 * a student is not paired with themselves, which would flatter a model of many profiles.
 */
export async function consistencyOf(
  model: ResponseModel,
  exam: BinaryExam,
): Promise<LikelihoodChecks["consistency"]> {
  const { size, bits, skillCount } = profileSpace(model);
  const [totals, squares, likely] = [new Float64Array(size), new Float64Array(size), new Int32Array(size)];
  // For each skill and then for the whole profile: per call, the weight in each profile of those given it.
  const byCall = range(skillCount + 1).map(() => new Map<number, Float64Array>());
  await forEachPosterior(model, exam, (posterior) => {
    let count = 0;
    for (let profile = 0; profile < size; profile++) {
      if (posterior[profile] < NEGLIGIBLE) continue;
      likely[count++] = profile;
      totals[profile] += posterior[profile];
      squares[profile] += posterior[profile] * posterior[profile];
    }
    for (let at = 0; at <= skillCount; at++) {
      let mastery = 0;
      for (let i = 0; at < skillCount && i < count; i++)
        mastery += bits[likely[i] * skillCount + at] * posterior[likely[i]];
      const call = at < skillCount ? Math.round(mastery) : argmax(posterior);
      const weights = byCall[at].get(call) ?? new Float64Array(size);
      for (let i = 0; i < count; i++) weights[likely[i]] += posterior[likely[i]];
      byCall[at].set(call, weights);
    }
  });
  const agreements = byCall.map((calls) => {
    const same = squares.map((square) => -square);
    for (const weights of calls.values())
      for (let profile = 0; profile < size; profile++) same[profile] += weights[profile] * weights[profile];
    const agreeing = totals.map((total, profile) => {
      const pairs = total * total - squares[profile];
      return pairs > 0 ? total * clamp(same[profile] / pairs, 0, 1) : 0;
    });
    return figure(sum(agreeing) / exam.studentCount);
  });
  return { skills: agreements.slice(0, -1), profile: agreements[skillCount] };
}
