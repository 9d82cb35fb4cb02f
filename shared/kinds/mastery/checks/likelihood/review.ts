import type { Random } from "../../../../numerics/random.ts";
import { range, sum } from "../../../../numerics/statistics.ts";
import { holm } from "../../../../numerics/tails.ts";
import { samplePositions, sampleStudents } from "../../data/exam.ts";
import { stepSeconds } from "../../methods/classical/cost.ts";
import type { Maximum } from "../../methods/classical/search.ts";
import { figure, pFigure } from "../checks.ts";
import type { Group } from "../groups.ts";
import { consistencyOf } from "./consistency.ts";
import { designOf, type Parameter } from "./design.ts";
import { compareGroups, STEPS_PER_ITEM } from "./dif.ts";
import { type Errors, errorsOf, type Interval, itemIntervals, standardError } from "./estimates.ts";
import { absoluteFit } from "./m2.ts";
import type { Dif, LikelihoodChecks, StepName } from "./results.ts";
import { chooseRule, testRules } from "./wald.ts";

interface Subject {
  readonly items: readonly string[];
  readonly skills: readonly string[];
  /** Whether the user named the method, and so has asked for the slow checks. */
  readonly thorough?: boolean;
  readonly random: Random;
}

export interface LikelihoodReview {
  readonly checks: LikelihoodChecks;
  /** Per item, what gives a pattern's interval. */
  readonly intervals?: readonly ((pattern: number) => Interval)[];
  /** By group, per skill. */
  readonly prevalences: ReadonlyMap<string, readonly number[]>;
  /** By check, why it was not made. */
  readonly omitted: Readonly<Record<string, string | false>>;
}

/**
 * Multiplications that one check may take: a few hundredths of a second in a default run, where a teacher is
 * waiting, and a second or two when the method was named. Counted and not timed, so that a run repeats exactly.
 */
function budgetFor(thorough = false): number {
  return thorough ? 2 ** 30 : 2 ** 23;
}

/** A standard error this large is that of the flat prior, and not of the answers. */
const UNIDENTIFIED_ERROR = 10;
const [MIN_CONSISTENCY_STUDENTS, MAX_CONSISTENCY_STUDENTS] = [1000, 5000];
export const MIN_DIF_STUDENTS = 50;
const MAX_DIF_GROUPS = 10;
/** More members of a group would only show differences that are too small to matter. */
const MAX_DIF_STUDENTS = 5000;
const MAX_DIF_SECONDS = 30;

export async function reviewLikelihood(
  maximum: Maximum,
  subject: Subject,
  groups: readonly Group[],
): Promise<LikelihoodReview> {
  const { family, model, exam, rival } = maximum;
  const { thorough, random } = subject;
  const budget = budgetFor(thorough);
  const design = designOf(family.rule, model);
  const fit = absoluteFit(maximum, design, budget);
  const errors = await errorsOf(maximum, design, budget, random);
  const affordable = budget / (family.index.profileCount * (model.chances.length + 4 * model.skillCount));
  const sample = sampleStudents(random, exam, Math.min(affordable, MAX_CONSISTENCY_STUDENTS));
  const consistency =
    sample.studentCount >= Math.min(exam.studentCount, MIN_CONSISTENCY_STUDENTS) &&
    (await consistencyOf(model, sample));
  const compared = groups.length > 1 ? await reviewGroups(maximum, subject, groups) : undefined;
  const reasons = {
    students: "There are too few students for it.",
    parameters: "The model has too many parameters to be tested on the means of its items and item pairs.",
    groups: `It needs two groups of ${MIN_DIF_STUDENTS} students or more.`,
    time: thorough
      ? "It would take too long on an exam of this size."
      : `It would delay the results. Train with --method ${family.rule} to get it.`,
  };
  const reasonFor = (result: object | keyof typeof reasons | undefined): string | false =>
    typeof result === "string" && reasons[result];
  return {
    checks: {
      rule: family.rule,
      ...(typeof fit !== "string" && { absoluteFit: fit }),
      ...(typeof errors !== "string" && describeErrors(maximum, subject, design, errors)),
      ...(consistency && { consistency }),
      ...(typeof compared === "object" && { dif: compared.dif }),
      ...(rival && { rival: { ...rival, gap: figure(rival.gap) } }),
    },
    intervals:
      typeof errors === "string"
        ? undefined
        : maximum.stepsByItem.map((_, item) => itemIntervals(maximum, design, errors, item)),
    prevalences: typeof compared === "object" ? compared.prevalences : new Map(),
    omitted: {
      M2: reasonFor(fit),
      "The table of standard errors": reasonFor(errors),
      Consistency: !consistency && reasons.time,
      DIF: reasonFor(compared),
    },
  };
}

function describeErrors(
  { stepsByItem, model, family }: Maximum,
  { items, skills }: Subject,
  design: readonly Parameter[][],
  errors: Errors,
): Partial<LikelihoodChecks> {
  const steps = stepsByItem.flatMap(({ levels }, item) =>
    levels
      .slice(1)
      .map((level): StepName => ({ item: items[item], ...(levels.length > 2 && { step: figure(level) }) })),
  );
  const stated = (error: Float64Array): number | null =>
    standardError(error) < UNIDENTIFIED_ERROR ? figure(standardError(error)) : null;
  const ruleChoices = steps.flatMap((name, step) => {
    const width = model.itemSkills[step].length;
    if (family.rule !== "gdina" || width === 1) return [];
    const tests = testRules(design[step], errors.parameters[step], width);
    return { ...name, chosen: chooseRule(tests), tests };
  });
  return {
    parameters: steps.flatMap((name, step) =>
      design[step].map(({ name: own, estimate }, at) => ({
        ...name,
        parameter: typeof own === "string" ? own : skills[own.skill],
        estimate: figure(estimate),
        standardError: stated(errors.parameters[step][at]),
      })),
    ),
    prevalenceErrors: errors.prevalences.map(stated),
    ...(ruleChoices.length > 0 && { ruleChoices }),
  };
}

async function reviewGroups(
  maximum: Maximum,
  { items, thorough, random }: Subject,
  all: readonly Group[],
): Promise<{ dif: Dif; prevalences: LikelihoodReview["prevalences"] } | "groups" | "time"> {
  const largest = all.toSorted((a, b) => b.members.length - a.members.length).slice(0, MAX_DIF_GROUPS);
  const groups = all.filter((group) => largest.includes(group) && group.members.length >= MIN_DIF_STUDENTS);
  if (groups.length < 2) return "groups";
  const members = groups.map(({ members }) =>
    samplePositions(random, members.length, MAX_DIF_STUDENTS).map((at) => members[at]),
  );
  const studentCount = sum(members.map(({ length }) => length));
  const seconds =
    items.length * STEPS_PER_ITEM * stepSeconds(maximum.family, { ...maximum.exam, studentCount });
  if (!thorough || seconds > MAX_DIF_SECONDS) return "time";
  const { tests, prevalences } = await compareGroups(maximum, members);
  const tested = range(items.length).flatMap((item) => (tests[item] ? { item, ...tests[item] } : []));
  const adjusted = holm(tested.map(({ p }) => p));
  return {
    dif: {
      groups: groups.map(({ name }) => name),
      items: tested.map(({ item, statistic, df, p, shares }, at) => ({
        item: items[item],
        statistic: figure(statistic),
        df,
        p: pFigure(p),
        adjustedP: pFigure(adjusted[at]),
        shares: shares.map(figure),
      })),
    },
    prevalences: new Map(groups.map(({ name }, at) => [name, prevalences[at]])),
  };
}
