import { expect, it } from "vitest";
import { profilePosterior, skillMastery } from "../../shared/kinds/mastery/model/posterior.ts";
import { profileSpace } from "../../shared/kinds/mastery/model/profiles.ts";

it("applies Bayes' rule to the answered items alone", () => {
  const posteriorOf = profilePosterior({
    skillCount: 2,
    itemSkills: [[1], [0], [0, 1]],
    chances: [
      [0.2, 0.8],
      [0.3, 0.9],
      [0.1, 0.2, 0.4, 0.9],
    ],
    population: { form: "listed", shares: [0.4, 0.1, 0.2, 0.3] },
  });
  const joint = [0.4 * 0.2 * 0.9, 0.1 * 0.2 * 0.8, 0.2 * 0.8 * 0.6, 0.3 * 0.8 * 0.1];
  const total = joint.reduce((a, b) => a + b);
  const { probabilities, logLikelihood } = posteriorOf([0, 0, 0, 1, 0, -1], 3);
  expect(logLikelihood).toBeCloseTo(Math.log(total), 12);
  expect([...probabilities]).toEqual(joint.map((value) => expect.closeTo(value / total, 12)));
  expect(skillMastery(probabilities, profileSpace({ skillCount: 2 }))).toEqual(
    [joint[1] + joint[3], joint[2] + joint[3]].map((value) => expect.closeTo(value / total, 12)),
  );
});
