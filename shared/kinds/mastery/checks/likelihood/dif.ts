import { dot, range, sum } from "../../../../numerics/statistics.ts";
import { chiSquareTail } from "../../../../numerics/tails.ts";
import { selectStudents } from "../../data/exam.ts";
import { type Likelihood, runEm } from "../../methods/classical/em.ts";
import { type ExpectedCounts, withExpectation } from "../../methods/classical/expectation.ts";
import { cellsOf, indexParameters, modelOf } from "../../methods/classical/parameters.ts";
import { likelihoodOf, type Maximum } from "../../methods/classical/search.ts";
import { type ItemSteps, meanWorth, stepsOf } from "../../methods/classical/sequential.ts";
import { skillMastery } from "../../model/posterior.ts";
import { designOf } from "./design.ts";
import { sharesOf } from "./information.ts";

export interface DifTest {
  readonly statistic: number;
  readonly df: number;
  readonly p: number;
  /** Per group, the share of the item's points that it would earn if it had the whole class's mix of profiles. */
  readonly shares: readonly number[];
}

export interface GroupComparison {
  /** Per group and skill, under the model with common items. */
  readonly prevalences: readonly (readonly number[])[];
  readonly tests: readonly (DifTest | undefined)[];
}

/** A fit of several groups, with each group's own vector of parameters. */
interface GroupFit {
  readonly logLikelihood: number;
  readonly parameters: readonly Float64Array[];
}

/** What the common fit has yet to gain would count as DIF, so it is taken further. */
const COMMON = { maxCycles: 300, tolerance: 1e-3 };
const FREED = { maxCycles: 30, tolerance: 0.02 };
/** E steps for each item, roughly. */
export const STEPS_PER_ITEM = 20;

/**
 * An item shows DIF when students with the same profile have different chances on it in different groups.
 * Each group has its own shares of the profiles. The likelihood-ratio test sets the model with common items
 * against one in which this item is free in each group, and all the others are the anchor. An item that only
 * one group answered has no test.
 */
export function compareGroups(
  maximum: Maximum,
  members: readonly (readonly number[])[],
): Promise<GroupComparison> {
  const { family, model, exam, stepsByItem } = maximum;
  const { index } = family;
  const [design, total] = [designOf(family.rule, model), sum(members.map(({ length }) => length))];
  // EM refills an empty profile slowly, so each starts with one more student.
  const start = members.map(({ length }) =>
    Float64Array.from([
      ...model.chances.flat(),
      ...sharesOf(model).map((share) => (share * length + 1) / (total + members.length * index.profileCount)),
    ]),
  );
  return withExpectation(index, async (expect) => {
    const groups = members.map((students) => likelihoodOf(family, selectStudents(exam, students), expect));
    const common = await fitGroups(groups, [], start);
    const counts: ExpectedCounts[] = [];
    for (const [at, group] of groups.entries()) counts.push(await group.count(common.parameters[at]));
    const tests: (DifTest | undefined)[] = [];
    for (const itemSteps of stepsByItem) {
      const answers = (step: number): Float64Array[] =>
        counts.map(({ totals }) => cellsOf(index, totals, step));
      // A group adds a parameter only if about one of its answers or more bears on it.
      const groupsWith = (step: number, patterns: readonly number[]): number =>
        answers(step).filter((own) => sum(patterns.map((pattern) => own[pattern])) >= 1).length;
      const df = sum(
        stepsOf(itemSteps).flatMap((step) =>
          design[step].map(({ patterns }) => Math.max(0, groupsWith(step, patterns) - 1)),
        ),
      );
      const freed = df > 0 ? await fitGroups(groups, stepsOf(itemSteps), common.parameters) : undefined;
      const statistic = Math.max(0, 2 * ((freed ?? common).logLikelihood - common.logLikelihood));
      tests.push(
        freed && {
          statistic,
          df,
          p: chiSquareTail(statistic, df),
          shares: standardised(maximum, freed, itemSteps, answers(itemSteps.first)),
        },
      );
    }
    const prevalences = common.parameters.map((own) => {
      const shares = own.subarray(index.cellCount);
      return skillMastery(shares, index.space).map((share) => share / sum(shares));
    });
    return { prevalences, tests };
  });
}

function standardised(
  { family }: Maximum,
  { parameters }: GroupFit,
  itemSteps: ItemSteps,
  answers: readonly Float64Array[],
): number[] {
  const mix = answers[0].map((_, pattern) => sum(answers.map((own) => own[pattern])));
  return parameters.map(
    (own) =>
      dot(
        mix,
        meanWorth(modelOf(family.index, own), itemSteps, (share) => share),
      ) / sum(mix),
  );
}

/**
 * The usual EM on a longer vector. After the common items come the later groups' copies of the freed ones,
 * and there is a share for every pairing of a group with a profile.
 */
async function fitGroups(
  groups: readonly Likelihood[],
  freed: readonly number[],
  starts: readonly Float64Array[],
): Promise<GroupFit> {
  const own = groups[0].index;
  const copies = groups.slice(1).flatMap(() => freed.map((item) => own.itemSkills[item]));
  const longer = indexParameters({ ...own, itemSkills: [...own.itemSkills, ...copies] });
  const index = { ...longer, profileCount: groups.length * own.profileCount };
  const places = groups.map((_, group) => {
    const copyOf = (item: number): number =>
      group > 0 && freed.includes(item)
        ? own.itemSkills.length + (group - 1) * freed.length + freed.indexOf(item)
        : item;
    const cells = own.itemSkills.flatMap(({ length }, item) =>
      range(2 ** length).map((pattern) => index.firstCells[copyOf(item)] + pattern),
    );
    return [
      ...cells,
      ...range(own.profileCount).map((profile) => index.cellCount + group * own.profileCount + profile),
    ];
  });
  const split = (all: Float64Array): Float64Array[] =>
    places.map((list) => Float64Array.from(list, (place) => all[place]));
  const start = new Float64Array(index.cellCount + index.profileCount);
  for (const [group, list] of places.entries())
    for (const [at, place] of list.entries()) start[place] = starts[group][at];
  const count = async (parameters: Float64Array): Promise<ExpectedCounts> => {
    const all = {
      logLikelihood: 0,
      right: new Float64Array(index.cellCount),
      totals: new Float64Array(start.length),
    };
    for (const [group, part] of split(parameters).entries()) {
      const { logLikelihood, right, totals } = await groups[group].count(part);
      all.logLikelihood += logLikelihood;
      places[group].forEach((place, at) => {
        all.totals[place] += totals[at];
        if (at < right.length) all.right[place] += right[at];
      });
    }
    return all;
  };
  const studentCount = sum(groups.map((group) => group.studentCount));
  const { logLikelihood, parameters } = await runEm(
    { ...groups[0], index, studentCount, count },
    start,
    freed.length > 0 ? FREED : COMMON,
  );
  return { logLikelihood, parameters: split(parameters) };
}
