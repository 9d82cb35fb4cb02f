import { NOT_JUDGED } from "../../../../contracts/responses.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { cellChances, cellsOf, type Item, MAX_CELLS } from "./item.ts";
import type { ProfileSampler } from "./profile-sampler.ts";
import { labelWeight, relatedWeight } from "./rater.ts";

/** The items of each skill, and each item's log likelihoods, laid out flat for the inner loop. */
interface Links {
  /** Per skill, where its links begin, and at last where they end. */
  readonly starts: Int32Array;
  readonly items: Int32Array;
  /** Per link, how far the skill moves the item's cell. */
  readonly steps: Int32Array;
  /** Items × marks (wrong, unanswered, right) × cells. */
  readonly logs: Float64Array;
}

function linksOf(items: readonly Item[], skillCount: number): Links {
  const starts = new Int32Array(skillCount + 1);
  for (const { skills } of items) for (const skill of skills) starts[skill + 1]++;
  for (let skill = 0; skill < skillCount; skill++) starts[skill + 1] += starts[skill];
  const next = starts.slice();
  const links = {
    starts,
    items: new Int32Array(starts[skillCount]),
    steps: new Int32Array(starts[skillCount]),
    logs: new Float64Array(items.length * 3 * MAX_CELLS),
  };
  items.forEach((item, index) => {
    item.skills.forEach((skill, position) => {
      links.items[next[skill]] = index;
      links.steps[next[skill]++] = cellsOf(item.skills).steps[position];
    });
    cellChances(item).forEach((chance, cell) => {
      links.logs[3 * index * MAX_CELLS + cell] = Math.log(1 - chance);
      links.logs[(3 * index + 2) * MAX_CELLS + cell] = Math.log(chance);
    });
  });
  return links;
}

/** Moves the places in `logs` of a skill's items, as the skill is gained (+1) or lost (−1). */
function moveCells(places: Int32Array, { starts, items, steps }: Links, skill: number, change: number): void {
  for (let link = starts[skill]; link < starts[skill + 1]; link++)
    places[items[link]] += change * steps[link];
}

/** The change in log likelihood that the same move would make. */
function gainOfMove(
  places: Int32Array,
  { starts, items, steps, logs }: Links,
  skill: number,
  change: number,
): number {
  let gain = 0;
  for (let link = starts[skill]; link < starts[skill + 1]; link++) {
    const place = places[items[link]];
    gain += logs[place + change * steps[link]] - logs[place];
  }
  return gain;
}

/** Draws one skill at a time given the student's others, at a cost that grows with K and not 2^K. */
export function singleSkillSampler(exam: BinaryExam): ProfileSampler {
  const { skillCount, studentCount, answers, labels } = exam;
  const places = new Int32Array(exam.itemSkills.length);
  return (random, { items, population, rater }, profiles, masterySums) => {
    const links = linksOf(items, skillCount);
    const weights = population.weights?.slice();
    const { intercepts, byScore } = population.ability;
    for (let student = 0; student < studentCount; student++) {
      const first = student * skillCount;
      for (let item = 0; item < places.length; item++) {
        places[item] = (3 * item + 1 + answers[student * places.length + item]) * MAX_CELLS;
      }
      // Where profiles are listed, the prior needs the profile's index; elsewhere its number of skills.
      let held = 0;
      for (let skill = 0; skill < skillCount; skill++) {
        if (!profiles[first + skill]) continue;
        moveCells(places, links, skill, 1);
        held += weights ? 1 << skill : 1;
      }
      if (weights) weights[held]--;
      let related = relatedWeight(rater, exam, profiles, student);
      for (let skill = 0; skill < skillCount; skill++) {
        const now = profiles[first + skill];
        const change = 1 - 2 * now;
        const moved = held + (weights ? change << skill : change);
        const gain = gainOfMove(places, links, skill, change);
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
        moveCells(places, links, skill, change);
        held = moved;
        related = movedRelated;
      }
      if (weights) weights[held]++;
    }
  };
}
