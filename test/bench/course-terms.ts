import { forEachResponse, MASTERED, NOT_MASTERED } from "../../shared/contracts/responses.ts";
import { cellAt, firstQuizzes } from "../../shared/kinds/mastery/course/course.ts";
import { fitCourse } from "../../shared/kinds/mastery/course/model/fit.ts";
import { standingsOf } from "../../shared/kinds/mastery/course/model/standing.ts";
import { drawTerm } from "../../shared/kinds/mastery/simulation/term.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { mean, range, sum } from "../../shared/numerics/statistics.ts";
import { continuousLimit, yesOrNoLimit } from "./course-limits.ts";

export const USUAL_TERM = {
  ...{ studentCount: 56, skillCount: 6, quizCount: 8, skillsPerQuiz: 3, itemsPerSkill: 3, shared: 0 },
  ...{ slipAndGuess: [0.08, 0.25] as const, learning: 0.18, forgetting: 0.02, absence: 0.08 },
};

export function standingsAfterFit(course, seed = 1) {
  const levels = range(course.skillCount).map(() => 0.6);
  const { models, classDraws } = fitCourse(seededRandom(seed, "fit"), course, levels);
  return { models, classDraws, ...standingsOf(course, models, levels) };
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

/** The share of cells is judged, wrongly one time in ten. The limit does not read labels. */
function addLabels({ course, truth }, share, random) {
  truth.forEach((is, cell) => {
    if (random() < share) course.labels[cell] = is === Number(random() < 0.9) ? MASTERED : NOT_MASTERED;
  });
  course.firstQuiz = firstQuizzes(course);
}

/** Per skill, whether the last quiz's 95% interval holds the true share of masters. */
function coverage({ course, truth }, classDraws) {
  const last = course.spans.length - 1;
  return range(course.skillCount).map((skill) => {
    const share = mean(
      range(course.studentCount).map((student) => truth[cellAt(course, student, skill, last)]),
    );
    const sorted = classDraws
      .map(({ mastered }) => mastered[cellAt(course, 0, skill, last)])
      .sort((a, b) => a - b);
    const outside = Math.floor(0.025 * sorted.length);
    return Number(sorted[outside] - 1e-9 <= share && share <= sorted.at(-1 - outside) + 1e-9);
  });
}

/** The final standings of several terms of one design, wherever the student was tested on the skill. */
export function finalStandings(design, seeds) {
  return seeds.flatMap((seed) => {
    const recipe = { ...USUAL_TERM, ...design };
    const term = drawTerm(seededRandom(seed, "term"), recipe);
    if (recipe.labelled) addLabels(term, recipe.labelled, seededRandom(seed, "labels"));
    const { mastery, models, classDraws } = standingsAfterFit(term.course, seed);
    const hasLimit = !recipe.labelled && (term.model ? recipe.skillCount <= 8 : recipe.shared === 0);
    const limit = hasLimit
      ? term.model
        ? yesOrNoLimit(term, recipe.chain)
        : continuousLimit(term, recipe)
      : [];
    const covered = coverage(term, classDraws);
    const degrees = models.degrees?.weight ?? 0;
    return quizScores(term.course).flatMap((scores, at) => {
      const cell = cellAt(term.course, 0, at, recipe.quizCount - 1);
      if (scores.length === 0) return [];
      return {
        truth: term.truth[cell],
        mastery: mastery[cell],
        limit: limit[at],
        covered: covered[at % recipe.skillCount],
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
    covered: mean(cells.map(({ covered }) => covered)),
    degrees: mean(cells.map(({ degrees }) => degrees)),
  };
}
