// Bayes' rule with a simulated term's true parameters, which no method beats on average.

import { forEachResponse } from "../../shared/contracts/responses.ts";
import { itemsBySkill } from "../../shared/kinds/mastery/data/qmatrix.ts";
import { dot, mean, range, sum } from "../../shared/numerics/statistics.ts";

const bell = (z) => Math.exp(-(z ** 2) / 2);

/** Students × skills: over whole profiles. */
export function yesOrNoLimit({ course, model }, chain) {
  const { skillCount, sittings, quizItems, itemSkills } = course;
  const profiles = range(2 ** skillCount);
  const has = (profile, skill) => (profile >> skill) & 1;
  const abilities = range(13).map((node) => node / 2 - 3);
  return range(course.studentCount).flatMap((student) => {
    const likelihoods = sittings.map(({ exam, students }, quiz) => {
      const [row, likelihood] = [students.indexOf(student), profiles.map(() => 1)];
      const weigh = (_, column, { credit }) => {
        const [item, points] = [quizItems[quiz][column], exam.points[column]];
        const ends = model.ends[item].map((p) => p ** (credit * points) * (1 - p) ** ((1 - credit) * points));
        for (const profile of profiles)
          likelihood[profile] *= ends[Number(itemSkills[item].every((k) => has(profile, k)))];
      };
      if (row >= 0) forEachResponse(exam.responses, weigh, row, row + 1);
      return likelihood;
    });
    const total = profiles.map(() => 0);
    for (const ability of abilities) {
      let belief = profiles.map((profile) => (profile === 0 ? bell(ability) : 0));
      likelihoods.forEach((likelihood, quiz) => {
        for (const skill of range(skillCount)) {
          const [holds, next] = [
            [false, true].map((held) => model.holds(skill, quiz, ability, held)),
            profiles.map(() => 0),
          ];
          for (const profile of profiles) {
            const chance = chain && skill > 0 && !has(profile, skill - 1) ? 0 : holds[has(profile, skill)];
            next[profile | (1 << skill)] += belief[profile] * chance;
            next[profile & ~(1 << skill)] += belief[profile] * (1 - chance);
          }
          belief = next;
        }
        belief = belief.map((chance, profile) => chance * likelihood[profile]);
      });
      for (const profile of profiles) total[profile] += belief[profile];
    }
    return range(skillCount).map(
      (skill) => sum(total.filter((_, profile) => has(profile, skill))) / sum(total),
    );
  });
}

/** Students × skills: on a grid of abilities, for each common ability and pace. Items must have one skill each. */
export function continuousLimit({ course, curves }, { ability, learning }) {
  const thetas = range(61).map((node) => ability + 0.2 * node - 5);
  const isMaster = itemsBySkill(course).map((items) =>
    thetas.map((theta) => {
      const scores = [-0.075, -0.025, 0.025, 0.075].map((near) =>
        mean(items.map((item) => curves[item](theta + near))),
      );
      return mean(scores.map((score) => Number(score > 0.6)));
    }),
  );
  const starts = range(9).map((node) => {
    const common = 0.7 * (node - 4);
    return {
      prior: bell(common),
      shares: thetas.map((theta) => bell((theta - ability) / Math.SQRT1_2 - common)),
    };
  });
  const paces = range(5).map((node) => ({
    prior: bell(node - 2),
    steps: range(15).map((step) => bell(step - 7 - (learning * node) / 2 / 0.2)),
  }));
  return range(course.studentCount).flatMap((student) => {
    const likelihoods = isMaster.map(() => course.sittings.map(() => thetas.map(() => 1)));
    course.sittings.forEach(({ exam, students }, quiz) => {
      const row = students.indexOf(student);
      const weigh = (_, column, { credit }) => {
        const [curve, own] = [
          curves[course.quizItems[quiz][column]],
          likelihoods[exam.itemSkills[column][0]][quiz],
        ];
        for (const [node, p] of thetas.map(curve).entries())
          own[node] *= (p ** credit * (1 - p) ** (1 - credit)) ** exam.points[column];
      };
      if (row >= 0) forEachResponse(exam.responses, weigh, row, row + 1);
    });
    const cases = paces.flatMap((pace) => {
      const back = (last, quizzes) =>
        quizzes.reduceRight((later, own, quiz) => {
          const now = later.map((value, node) => value * own[node]);
          return quiz === 0
            ? now
            : now.map((_, node) =>
                pace.steps.reduce((total, step, at) => total + step * (now[node + at - 7] ?? 0), 0),
              );
        }, last);
      const any = likelihoods.map((own) =>
        back(
          thetas.map(() => 1),
          own,
        ),
      );
      const masters = likelihoods.map((own, skill) => back(isMaster[skill], own));
      return starts.map(({ prior, shares }) => ({
        weight: any.reduce((total, own) => total * dot(own, shares), prior * pace.prior),
        mastery: masters.map((own, skill) => dot(own, shares) / dot(any[skill], shares)),
      }));
    });
    const total = sum(cases.map(({ weight }) => weight));
    return isMaster.map(
      (_, skill) => sum(cases.map(({ weight, mastery }) => weight * mastery[skill])) / total,
    );
  });
}
