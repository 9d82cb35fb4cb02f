import type { Random } from "../../../numerics/random.ts";
import { argmax, range, sum } from "../../../numerics/statistics.ts";
import { chiSquareTail, holm } from "../../../numerics/tails.ts";
import { type BinaryExam, samplePositions, selectCells } from "../data/exam.ts";
import { directPrerequisites } from "../data/qmatrix.ts";
import { runEm } from "../methods/classical/em.ts";
import { withExpectation } from "../methods/classical/expectation.ts";
import { parameterCount } from "../methods/classical/maximisation.ts";
import { indexParameters } from "../methods/classical/parameters.ts";
import { likelihoodOf } from "../methods/classical/search.ts";
import { plainStart } from "../methods/classical/starts.ts";
import { figure, LEVEL, type PrerequisiteCheck, pFigure } from "./checks.ts";

/** A pair is judged among at most this many skills, which keeps its two fits small. */
const MAX_SKILLS = 4;
const MAX_STUDENTS = 3000;
/** With fewer items for either skill, having it cannot be told from luck. */
const MIN_ITEMS = 2;
export const MAX_PAIRS = 60;
/** A few exceptions do not make a prerequisite wrong, however many students prove that they exist. */
const MIN_SHARE = 0.05;
const STOPPING = { maxCycles: 25, tolerance: 0.05 };

/**
 * For each stated pair, a likelihood-ratio test of monotone G-DINA with that one prerequisite against the same
 * without it. It rests on the answers alone, since a model that obeys a prerequisite cannot show it to be false.
 * The added shares lie on a bound, so the p-value errs towards keeping the prerequisite.
 */
export async function checkPrerequisites(
  exam: BinaryExam,
  names: readonly string[],
  random: Random,
): Promise<PrerequisiteCheck[]> {
  const students = samplePositions(random, exam.studentCount, MAX_STUDENTS);
  const tested: Omit<PrerequisiteCheck, "contradicted">[] = [];
  for (const { skill, requires } of directPrerequisites(exam.prerequisites).slice(0, MAX_PAIRS)) {
    const part = partAround(exam, [skill, requires], students);
    if (![0, 1].every((end) => part.itemSkills.filter((own) => own.includes(end)).length >= MIN_ITEMS))
      continue;
    const free = await fit(part);
    const ordered = await fit({
      ...part,
      prerequisites: range(part.skillCount).map((k) => (k === 0 ? [1] : [])),
    });
    const p = chiSquareTail(
      2 * (free.logLikelihood - ordered.logLikelihood),
      free.parameters - ordered.parameters,
    );
    const shareWithout = figure(sum(free.shares.filter((_, profile) => profile % 4 === 1)));
    tested.push({ skill: names[skill], requires: names[requires], shareWithout, p: pFigure(p) });
  }
  const adjusted = holm(tested.map(({ p }) => p));
  return tested.map((pair, at) => ({
    ...pair,
    contradicted: adjusted[at] < LEVEL && pair.shareWithout >= MIN_SHARE,
  }));
}

/** The pair as skills 0 and 1, then the skills that bring in most of its items, with the items that need no others. */
function partAround(exam: BinaryExam, pair: readonly number[], students: readonly number[]): BinaryExam {
  const itemsWithin = (skills: readonly number[]): number[] =>
    exam.itemSkills.flatMap((own, item) => (own.every((skill) => skills.includes(skill)) ? [item] : []));
  const bearing = (skills: readonly number[]): number =>
    itemsWithin(skills).filter((item) => pair.some((skill) => exam.itemSkills[item].includes(skill))).length;
  const skills = [...pair];
  while (skills.length < MAX_SKILLS) {
    const gains = range(exam.skillCount).map((other) => bearing([...skills, other]) - bearing(skills));
    if (Math.max(...gains) === 0) break;
    skills.push(argmax(gains));
  }
  const items = itemsWithin(skills);
  return {
    skillCount: skills.length,
    itemSkills: items.map((item) =>
      exam.itemSkills[item].map((skill) => skills.indexOf(skill)).sort((a, b) => a - b),
    ),
    studentCount: students.length,
    answers: selectCells(exam.answers, exam.itemSkills.length, students, items),
    labels: new Int8Array(),
  };
}

async function fit(
  exam: BinaryExam,
): Promise<{ logLikelihood: number; parameters: number; shares: Float64Array }> {
  const family = { index: indexParameters(exam), rule: "gdina", monotone: true } as const;
  const { logLikelihood, parameters } = await withExpectation(family.index, (expect) =>
    runEm(likelihoodOf(family, exam, expect), plainStart(family), STOPPING),
  );
  return {
    logLikelihood,
    parameters: parameterCount(family),
    shares: parameters.subarray(family.index.cellCount),
  };
}
