import { NOT_JUDGED } from "../../../../../contracts/responses.ts";
import { range } from "../../../../../numerics/statistics.ts";
import { countsByCode, type WeightedExam } from "../../../model/evidence.ts";
import { labelWeight } from "../../../model/rater.ts";
import { cellChances, cellsOf, type Item, MAX_CELLS } from "./item.ts";
import type { ProfileSampler } from "./profile-sampler.ts";
import { relatedWeight } from "./rater.ts";

/** One student's responses, linked to the skills that they bear on and laid out flat for the inner loop. */
class ResponseLinks {
  /** Items × cells × (log P, log (1 − P)), times the item's trials. */
  private readonly logs: Float64Array;
  /** Per skill its last link, and per link the one before it; −1 at the end. */
  private readonly last: Int32Array;
  private readonly earlier: Int32Array;
  /** Per link, its item and how far the skill moves that item's place in `logs`. */
  private readonly linked: Int32Array;
  private readonly steps: Int32Array;
  private readonly places: Int32Array;
  private readonly right: Float64Array;
  private readonly wrong: Float64Array;
  private readonly counts: ReturnType<typeof countsByCode>;

  constructor(
    private readonly exam: WeightedExam,
    private readonly items: readonly Item[],
  ) {
    const linkCount = items.reduce((count, { skills }) => count + skills.length, 0);
    [this.earlier, this.linked, this.steps] = [0, 1, 2].map(() => new Int32Array(linkCount));
    [this.right, this.wrong] = [0, 1].map(() => new Float64Array(items.length));
    this.last = new Int32Array(exam.skillCount);
    this.places = new Int32Array(items.length);
    this.counts = countsByCode(exam);
    this.logs = new Float64Array(2 * items.length * MAX_CELLS);
    items.forEach((item, index) => {
      cellChances(item).forEach((chance, cell) => {
        this.logs[2 * (index * MAX_CELLS + cell)] = exam.trials[index] * Math.log(chance);
        this.logs[2 * (index * MAX_CELLS + cell) + 1] = exam.trials[index] * Math.log(1 - chance);
      });
    });
  }

  /** Takes up a student, as if they had no skill. */
  load(student: number): void {
    const { starts, codes, itemStarts, items } = this.exam.responses;
    const { last, earlier, linked, steps, counts } = this;
    last.fill(-1);
    for (let at = starts[student], place = itemStarts[student], link = 0; at < starts[student + 1]; at++) {
      const item = items[place++];
      const { skills } = this.items[item];
      const cellSteps = cellsOf(skills).steps;
      this.right[item] = counts.right[codes[at]];
      this.wrong[item] = counts.wrong[codes[at]];
      this.places[item] = 2 * item * MAX_CELLS;
      for (let i = 0; i < skills.length; i++, link++) {
        earlier[link] = last[skills[i]];
        last[skills[i]] = link;
        linked[link] = item;
        steps[link] = 2 * cellSteps[i];
      }
    }
  }

  /** The skill is gained (+1) or lost (−1). */
  move(skill: number, change: number): void {
    const { earlier, linked, steps, places } = this;
    for (let link = this.last[skill]; link >= 0; link = earlier[link])
      places[linked[link]] += change * steps[link];
  }

  /** The change in log likelihood that the same move would make. */
  gain(skill: number, change: number): number {
    const { earlier, linked, steps, places, logs, right, wrong } = this;
    let gain = 0;
    for (let link = this.last[skill]; link >= 0; link = earlier[link]) {
      const item = linked[link];
      const from = places[item];
      const to = from + change * steps[link];
      gain += right[item] * (logs[to] - logs[from]) + wrong[item] * (logs[to + 1] - logs[from + 1]);
    }
    return gain;
  }
}

/** Draws one skill at a time given the student's others, at a cost that grows with K and not 2^K. */
export function singleSkillSampler(exam: WeightedExam): ProfileSampler {
  const { skillCount, studentCount, labels, prerequisites } = exam;
  // A skill cannot be gained while a prerequisite is lacking, nor lost while one that requires it is held.
  const ties = prerequisites && [
    prerequisites,
    range(skillCount).map((skill) =>
      range(skillCount).filter((other) => prerequisites[other].includes(skill)),
    ),
  ];
  return (random, { items, population, rater }, profiles, masterySums) => {
    const links = new ResponseLinks(exam, items);
    const weights = population.weights?.slice();
    const { intercepts, byScore } = population.ability;
    for (let student = 0; student < studentCount; student++) {
      const first = student * skillCount;
      links.load(student);
      // Where profiles are listed, the prior needs the profile's index; elsewhere its number of skills.
      let held = 0;
      for (let skill = 0; skill < skillCount; skill++) {
        if (!profiles[first + skill]) continue;
        links.move(skill, 1);
        held += weights ? 1 << skill : 1;
      }
      if (weights) weights[held]--;
      let related = relatedWeight(rater, exam, profiles, student);
      for (let skill = 0; skill < skillCount; skill++) {
        const now = profiles[first + skill];
        const change = 1 - 2 * now;
        if (ties?.[now][skill].some((other) => profiles[first + other] === now)) {
          if (masterySums) masterySums[first + skill] += now;
          continue;
        }
        const moved = held + (weights ? change << skill : change);
        const gain = links.gain(skill, change);
        let odds = weights
          ? (Math.exp(gain) * weights[moved]) / weights[held]
          : Math.exp(gain + change * intercepts[skill] + byScore[moved] - byScore[held]);
        const label = labels[first + skill];
        let movedRelated = related;
        if (label !== NOT_JUDGED) {
          movedRelated *= labelWeight(rater, label, 1 - now) / labelWeight(rater, label, now);
          odds *= (movedRelated + rater.wrongProfile) / (related + rater.wrongProfile);
          if (masterySums) masterySums[first + skill] += 1 - now - change / (1 + odds);
        }
        if (random() * (1 + odds) < 1) continue;
        profiles[first + skill] = 1 - now;
        links.move(skill, change);
        held = moved;
        related = movedRelated;
      }
      if (weights) weights[held]++;
    }
  };
}
