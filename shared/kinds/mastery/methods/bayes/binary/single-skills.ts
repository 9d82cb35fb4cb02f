import { NOT_JUDGED } from "../../../../../contracts/responses.ts";
import { range } from "../../../../../numerics/statistics.ts";
import { itemsBySkill } from "../../../data/qmatrix.ts";
import type { WeightedExam } from "../../../model/evidence.ts";
import { labelWeight } from "../../../model/rater.ts";
import { cellChances, cellsOf, type Item, MAX_CELLS } from "./item.ts";
import { answersByItem } from "./item-answers.ts";
import type { ProfileSampler } from "./profile-sampler.ts";
import { relatedWeight } from "./rater.ts";

/** Gives, for one skill, each student's log likelihood with it less that without it, their other skills held. */
function skillWeigher(
  exam: WeightedExam,
): (items: readonly Item[], profiles: Uint8Array) => (skill: number) => Float64Array {
  const { skillCount, trials } = exam;
  const { starts, students, codes, right, wrong } = answersByItem(exam);
  const evidence = new Float64Array(exam.studentCount);
  const [ifRight, ifWrong] = [new Float64Array(MAX_CELLS), new Float64Array(MAX_CELLS)];
  const [others, otherSteps] = [new Int32Array(skillCount), new Int32Array(skillCount)];
  return (items, profiles) => {
    const chances = items.map(cellChances);
    const requiring = itemsBySkill({ skillCount, itemSkills: items.map(({ skills }) => skills) });
    return (skill) => {
      evidence.fill(0);
      for (const item of requiring[skill]) {
        const { skills } = items[item];
        const { steps } = cellsOf(skills);
        const position = skills.indexOf(skill);
        const table = chances[item];
        for (let cell = 0, step = steps[position]; cell + step < table.length; cell++) {
          ifRight[cell] = trials[item] * Math.log(table[cell + step] / table[cell]);
          ifWrong[cell] = trials[item] * Math.log((1 - table[cell + step]) / (1 - table[cell]));
        }
        let otherCount = 0;
        for (let i = 0; i < skills.length; i++) {
          if (i === position) continue;
          others[otherCount] = skills[i];
          otherSteps[otherCount++] = steps[i];
        }
        for (let at = starts[item], end = starts[item + 1]; at < end; at++) {
          const student = students[at];
          let cell = 0;
          for (let i = 0; i < otherCount; i++)
            cell += profiles[student * skillCount + others[i]] * otherSteps[i];
          evidence[student] += right[codes[at]] * ifRight[cell] + wrong[codes[at]] * ifWrong[cell];
        }
      }
      return evidence;
    };
  };
}

/** Draws one skill at a time given each student's others, at a cost that grows with K and not 2^K. */
export function singleSkillSampler(exam: WeightedExam): ProfileSampler {
  const { skillCount, studentCount, labels, prerequisites } = exam;
  const weigher = skillWeigher(exam);
  // A skill cannot be gained while a prerequisite is lacking, nor lost while one that requires it is held.
  const ties = prerequisites && [
    prerequisites,
    range(skillCount).map((skill) =>
      range(skillCount).filter((other) => prerequisites[other].includes(skill)),
    ),
  ];
  // Where profiles are listed, the prior needs a profile's index; elsewhere its number of skills.
  const held = new Int32Array(studentCount);
  return (random, { items, population, rater }, profiles, masterySums) => {
    const weigh = weigher(items, profiles);
    const weights = population.weights?.slice();
    const { intercepts, byScore } = population.ability;
    held.fill(0);
    for (let student = 0, at = 0; student < studentCount; student++)
      for (let skill = 0; skill < skillCount; skill++)
        held[student] += profiles[at++] << (weights ? skill : 0);
    for (let skill = 0; skill < skillCount; skill++) {
      const evidence = weigh(skill);
      for (let student = 0, first = 0; student < studentCount; student++, first += skillCount) {
        const now = profiles[first + skill];
        const change = 1 - 2 * now;
        if (ties?.[now][skill].some((other) => profiles[first + other] === now)) {
          if (masterySums) masterySums[first + skill] += now;
          continue;
        }
        const from = held[student];
        const to = from + (weights ? change << skill : change);
        const gain = change * evidence[student];
        // A profile's weight counts its students, of whom this one is left out.
        let odds = weights
          ? (Math.exp(gain) * weights[to]) / (weights[from] - 1)
          : Math.exp(gain + change * intercepts[skill] + byScore[to] - byScore[from]);
        const label = labels[first + skill];
        if (label !== NOT_JUDGED) {
          const related = relatedWeight(rater, exam, profiles, student);
          const moved = (related * labelWeight(rater, label, 1 - now)) / labelWeight(rater, label, now);
          odds *= (moved + rater.wrongProfile) / (related + rater.wrongProfile);
          if (masterySums) masterySums[first + skill] += 1 - now - change / (1 + odds);
        }
        if (random() * (1 + odds) < 1) continue;
        profiles[first + skill] = 1 - now;
        held[student] = to;
        if (!weights) continue;
        weights[from]--;
        weights[to]++;
      }
    }
  };
}
