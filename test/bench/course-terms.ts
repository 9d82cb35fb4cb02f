import { forEachResponse } from "../../shared/contracts/responses.ts";
import { cellAt } from "../../shared/kinds/mastery/course/course.ts";
import { fitCourse } from "../../shared/kinds/mastery/course/model/fit.ts";
import { standingsOf } from "../../shared/kinds/mastery/course/model/standing.ts";
import { drawTerm } from "../../shared/kinds/mastery/simulation/term.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { mean, range, sum } from "../../shared/numerics/statistics.ts";

export const USUAL_TERM = {
  ...{ studentCount: 56, skillCount: 6, quizCount: 8, skillsPerQuiz: 3, itemsPerSkill: 3, shared: 0 },
  ...{ slipAndGuess: [0.08, 0.25] as const, learning: 0.18, forgetting: 0.02, absence: 0.08 },
};

export function standingsAfterFit(course, seed = 1) {
  const levels = range(course.skillCount).map(() => 0.6);
  const { ladders } = fitCourse(seededRandom(seed, "fit"), course, levels);
  return { ladders, ...standingsOf(course, ladders, levels) };
}

/** Students × skills: the share earned at each quiz that tested it, oldest first. */
export function quizScores(course) {
  const scores = range(course.studentCount * course.skillCount).map((): number[] => []);
  for (const { exam, students } of course.sittings) {
    const credits = new Map<number, number[]>();
    forEachResponse(exam.responses, (row, column, { credit }) => {
      for (const skill of exam.itemSkills[column]) {
        const at = students[row] * course.skillCount + skill;
        credits.set(at, [...(credits.get(at) ?? []), Math.max(0, credit)]);
      }
    });
    for (const [at, own] of credits) scores[at].push(mean(own));
  }
  return scores;
}

export const decayingAverage = (scores: number[]) =>
  scores.reduce((before, now) => 0.35 * before + 0.65 * now);

/** Students × skills: Bayes' rule over whole profiles with the true parameters, which no method beats on average. */
export function limitOf({ course, model }, chain) {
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
      let belief = profiles.map((profile) => (profile === 0 ? Math.exp(-(ability ** 2) / 2) : 0));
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

/** The final standings of several terms of one design, wherever the student was tested on the skill. */
export function finalStandings(design, seeds) {
  return seeds.flatMap((seed) => {
    const recipe = { ...USUAL_TERM, ...design };
    const term = drawTerm(seededRandom(seed, "term"), recipe);
    const { mastery, ladders } = standingsAfterFit(term.course, seed);
    const limit = term.model && recipe.skillCount <= 8 && limitOf(term, recipe.chain);
    const degrees = ladders.find(({ rungs }) => rungs > 2)?.weight ?? 0;
    return quizScores(term.course).flatMap((scores, at) => {
      const cell = cellAt(term.course, 0, at, recipe.quizCount - 1);
      if (scores.length === 0) return [];
      return {
        truth: term.truth[cell],
        mastery: mastery[cell],
        limit: limit?.[at],
        average: decayingAverage(scores),
        degrees,
      };
    });
  });
}

export function summarise(cells) {
  const errorOf = (name, cut) => mean(cells.map((cell) => Number(Number(cell[name] > cut) !== cell.truth)));
  const sure = cells.filter(({ mastery }) => Math.abs(mastery - 0.5) >= 0.45);
  const bins = range(10).map((bin) =>
    cells.filter(({ mastery }) => Math.min(9, Math.floor(mastery * 10)) === bin),
  );
  return {
    error: errorOf("mastery", 0.5),
    stated: mean(cells.map(({ mastery }) => Math.min(mastery, 1 - mastery))),
    limit: cells[0].limit === undefined ? undefined : errorOf("limit", 0.5),
    average: Math.min(...range(50).map((cut) => errorOf("average", cut / 50 + 0.001))),
    calibration:
      sum(bins.map((own) => Math.abs(sum(own.map(({ mastery, truth }) => mastery - truth))))) / cells.length,
    sureWrong: mean(sure.map(({ mastery, truth }) => Number(Math.round(mastery) !== truth))),
    bias: mean(cells.map(({ mastery, truth }) => mastery - truth)),
    degrees: mean(cells.map(({ degrees }) => degrees)),
  };
}
