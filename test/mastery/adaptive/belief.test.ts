import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { beliefReader } from "../../../shared/kinds/mastery/adaptive/belief.ts";
import { itemInformation, shareSkillSets } from "../../../shared/kinds/mastery/adaptive/information.ts";
import { propagatedBelief } from "../../../shared/kinds/mastery/adaptive/propagation.ts";
import { abilityShares } from "../../../shared/kinds/mastery/model/ability.ts";
import { profilePosterior, skillMastery } from "../../../shared/kinds/mastery/model/posterior.ts";
import { profileSpace } from "../../../shared/kinds/mastery/model/profiles.ts";
import { drawClassroom } from "../../../shared/kinds/mastery/simulation/classroom.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { mean, range, sum } from "../../../shared/numerics/statistics.ts";

function classroom(seed, qMatrix, more = {}) {
  const recipe = {
    qMatrix,
    rule: "mixed",
    slipAndGuess: [0.05, 0.3],
    correlation: 0.5,
    studentCount: 1,
    missing: 0.5,
  };
  const { truth, exam } = drawClassroom(seededRandom(seed), { ...recipe, ...more });
  return { model: shareSkillSets(truth), answers: exam.answers };
}

const entropy = (shares) => -sum(shares.map((p) => (p > 0 ? p * Math.log(p) : 0)));

describe("an item's information", () => {
  it("is the expected fall in the entropy of the posterior over profiles", () => {
    const property = fc.property(
      fc.nat(),
      fc.integer({ min: 1, max: 6 }),
      fc.boolean(),
      (seed, skillCount, chain) => {
        const { model, answers } = classroom(seed, { itemCount: 12, skillCount, maxSkills: 4 }, { chain });
        const information = itemInformation(model)(beliefReader(model)(answers));
        const posteriorOf = profilePosterior(model);
        const before = posteriorOf(answers);
        for (const item of range(12).filter((each) => answers[each] === 0)) {
          const after = [1, -1].map((mark) => posteriorOf(answers.with(item, mark)));
          const remaining = after.map(
            (one) => Math.exp(one.logLikelihood - before.logLikelihood) * entropy(one.probabilities),
          );
          expect(information[item]).toBeCloseTo(entropy(before.probabilities) - sum(remaining), 9);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe("belief propagation", () => {
  /** Per skill, how far it is from the posterior over all listed profiles. */
  function gaps({ model, answers }, loading) {
    const intercepts = range(model.skillCount).map((skill) => skill / 4 - 1);
    const loadings = intercepts.map(() => loading);
    const listed = { ...model, population: { form: "listed", shares: abilityShares(intercepts, loadings) } };
    const exact = skillMastery(profilePosterior(listed)(answers).probabilities, profileSpace(model));
    const belief = propagatedBelief(model, { form: "ability", intercepts, loadings })(answers);
    const shares = new Float64Array(2);
    return exact.map((mastery, skill) => {
      belief.patternShares([skill], shares);
      return Math.abs(shares[1] - mastery);
    });
  }

  it.each([
    ["a common ability over single skills", 1.7, [[0], [0], [1], [2], [3], [3]]],
    ["a chain of items over independent skills", 0, [[0, 1], [0, 1], [1, 2], [2, 3], [3]]],
  ])("is exact without loops: %s", (_, loading, itemSkills) => {
    const room = classroom(2, { skillCount: 4, itemSkills }, { missing: 0 });
    expect(Math.max(...gaps(room, loading))).toBeLessThan(1e-3);
  });

  it("stays near the exact posterior with loops", () => {
    const all = range(30).flatMap((seed) =>
      gaps(classroom(seed, { itemCount: 40, skillCount: 10, maxSkills: 3 }), 1.7),
    );
    expect(mean(all)).toBeLessThan(0.02);
  });

  it.each([1, -1, 0])("stays finite over 1,000 sharp items marked %i, or at random for 0", (mark) => {
    const { model } = classroom(
      3,
      { itemCount: 1000, skillCount: 50, maxSkills: 5 },
      { slipAndGuess: [0, 0.001] },
    );
    const random = seededRandom(4);
    const answers = new Int8Array(1000).map(() => mark || Math.sign(random() - 0.5));
    const belief = propagatedBelief(model, model.population)(answers);
    expect([belief.confidence, ...itemInformation(model)(belief)].every(Number.isFinite)).toBe(true);
  });
});
