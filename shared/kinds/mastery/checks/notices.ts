import { quote, quoteList } from "../../../contracts/errors.ts";
import type { Notice } from "../../../contracts/files.ts";
import { chiSquareTail } from "../../../numerics/tails.ts";
import { counted } from "../../../tables/names.ts";
import type { MethodFit } from "../methods/method.ts";
import { SURE_ENOUGH } from "../model/diagnosis.ts";
import { type ItemFlag, LEVEL, type MasteryChecks, type Residuals } from "./checks.ts";
import type { AbsoluteFit } from "./likelihood/results.ts";
import { isInDegrees, isOverfitted } from "./opinion.ts";
import { MIN_ITEMS } from "./structure.ts";

/** SRMSR beyond what sampling gives. Under 0.05 is the usual mark of a close fit. */
const POOR_SRMSR = 0.05;
/** A higher limit where skills are degrees, since the checks' yes-or-no model then only approximates them. */
const POOR_SRMSR_IN_DEGREES = 0.1;
/** The usual limit of a good fit for these models, which the whole 90% interval must pass. */
const POOR_RMSEA = 0.045;
/** With this share of pairs significant, the fault is the model's and not a few items'. */
const POOR_SHARE_OF_PAIRS = 0.05;
const MIN_POOR_PAIRS = 3;
/** Misfit can also be spread thinly over all pairs. SRMSR must then be this many times chance, and surely above it. */
const [SPREAD_RATIO, SPREAD_LEVEL] = [1.3, 1e-4];
/** A pair must be this far from the model to be worth a teacher's time, however many students prove it. */
const LARGE_RESIDUAL = 0.25;
const MAX_NAMED = 10;

/** What a user must hear of, most urgent first. `fitted` says whether the model was fitted to the answers. */
export function noticesOf(checks: MasteryChecks, figures: MethodFit["fit"], fitted: boolean): Notice[] {
  const messages = {
    ...itemMessages(checks),
    "prerequisite-contradicted": prerequisiteMessage(checks),
    ...qMatrixMessages(checks),
    ...fitMessages(checks, figures),
    ...(fitted &&
      checks.residuals &&
      residualMessages(checks.residuals, figures, checks.classical?.absoluteFit)),
    ...classicalMessages(checks),
    ...studentMessages(checks),
    "labels-doubted": labelMessage(checks),
  };
  return Object.entries(messages).flatMap(([code, message]) => (message ? [{ code, message }] : []));
}

type Messages = Record<string, string | false>;

function naming(lead: string, names: readonly string[], advice: string): string | false {
  return names.length > 0 && `${lead}: ${quoteList(names, MAX_NAMED)}. ${advice}`;
}

function itemMessages({ items }: MasteryChecks): Messages {
  // Items that everyone got right, or wrong, are named when the files are read.
  const flagged = (flag: ItemFlag): string[] =>
    items
      .filter(({ flags, rightShare }) => flags.includes(flag) && rightShare % 1 !== 0)
      .map(({ item }) => item);
  return {
    "likely-wrong-key": naming(
      "Stronger students do worse on these items",
      flagged("likely-wrong-key"),
      "Check that each key is right.",
    ),
    "no-discrimination": naming(
      "Stronger students do hardly better on these items",
      flagged("no-discrimination"),
      "Check their wording and keys.",
    ),
    "non-monotone": naming(
      "In this model, mastering a skill lowers the chance of a right answer on these items",
      flagged("non-monotone"),
      "Check their skills in the Q-matrix.",
    ),
  };
}

function qMatrixMessages({ qMatrix, skills }: MasteryChecks): Messages {
  const { inseparableSkills, thinSkills, separableProfiles: profiles, suggestions } = qMatrix;
  const groups = inseparableSkills.slice(0, MAX_NAMED).map((group) => group.map(quote).join(" and "));
  const count = profiles
    ? `, only ${profiles.separable} of the ${profiles.total} give different answers`
    : ", some give the same answers";
  return {
    "skills-inseparable":
      groups.length > 0 &&
      `The same items require these skills, so the answers cannot tell them apart: ${groups.join("; ")}. ` +
        "Merge them, or add an item that requires just one.",
    "profiles-inseparable": naming(
      `The Q-matrix cannot separate all profiles: if an item takes all its skills${count}. No item tests these skills alone`,
      skills.filter(({ soloItemCount }) => soloItemCount === 0).map(({ skill }) => skill),
      "Add one such item for each.",
    ),
    "too-few-items": naming(
      `These skills have fewer than ${MIN_ITEMS} items`,
      thinSkills,
      "One slip or guess can change a student's result.",
    ),
    "qmatrix-suggestions": naming(
      "The answers suggest other skills for these items than the Q-matrix gives",
      suggestions.map(({ item }) => item),
      "The checks list the suggestions, and your Q-matrix is unchanged.",
    ),
  };
}

function fitMessages({ studentCount, skills }: MasteryChecks, figures: MethodFit["fit"]): Messages {
  return {
    "not-converged":
      figures.converged === false &&
      "The fit was still improving when it stopped, so its figures may be slightly off.",
    "too-few-students":
      isOverfitted(studentCount, figures) &&
      `This model estimates ${counted(Number(figures.parameters), "parameter")} from ${counted(studentCount, "student")}, so it is ` +
        "surer than it should be. The method bayes is made for small classes.",
    "low-accuracy": naming(
      `The calls on these skills are expected to be right for under ${100 * SURE_ENOUGH}% of students`,
      skills.filter(({ accuracy }) => accuracy < SURE_ENOUGH).map(({ skill }) => skill),
      "They need more items, or better ones.",
    ),
  };
}

function residualMessages(residuals: Residuals, figures: MethodFit["fit"], fit?: AbsoluteFit): Messages {
  const { srmsr, srmsrByChance, worstPairs, pairCount, significantCount = 0 } = residuals;
  const excess = Math.sqrt(Math.max(0, srmsr ** 2 - srmsrByChance ** 2));
  const isFar = isInDegrees(figures)
    ? excess > POOR_SRMSR_IN_DEGREES
    : excess > POOR_SRMSR || significantCount > POOR_SHARE_OF_PAIRS * pairCount;
  const ratio = srmsr / srmsrByChance;
  const isSpread = ratio > SPREAD_RATIO && chiSquareTail(pairCount * ratio ** 2, pairCount) < SPREAD_LEVEL;
  const missed =
    significantCount > 0 ? `, and it misses ${significantCount} of ${counted(pairCount, "item pair")}` : "";
  const linked = worstPairs
    .filter(({ significant, observed, predicted }) => significant && observed - predicted > LARGE_RESIDUAL)
    .map(({ items }) => items.map(quote).join(" and "));
  return {
    "poor-fit":
      ((isFar && (isSpread || significantCount >= MIN_POOR_PAIRS)) || (fit?.low ?? 0) > POOR_RMSEA) &&
      `The model fits the answers poorly: ${fit ? `RMSEA2 is ${fit.rmsea2.toFixed(3)}, ` : ""}SRMSR is ${srmsr.toFixed(3)} where chance alone gives ` +
        `${srmsrByChance.toFixed(3)}${missed}. ` +
        "The Q-matrix may lack a skill, or another method may suit this exam.",
    "items-linked":
      linked.length > 0 &&
      `Answers to these items go together more than their skills explain: ${linked.join("; ")}. ` +
        "One may give the other away, or they may share a skill that is not listed.",
  };
}

function labelMessage({ labels: { doubtedCount, doubted } }: MasteryChecks): string | false {
  if (doubtedCount === 0) return false;
  return naming(
    `The answers contradict ${counted(doubtedCount, "label")}, most strongly for`,
    [...new Set(doubted.map(({ id }) => id))].slice(0, 5),
    "The checks name the skills.",
  );
}

function prerequisiteMessage({ prerequisites = [] }: MasteryChecks): string | false {
  const pairs = prerequisites
    .filter(({ contradicted }) => contradicted)
    .map(
      ({ skill, requires, shareWithout }) =>
        `about ${Math.round(100 * shareWithout)}% of students have ${quote(skill)} without ${quote(requires)}`,
    );
  return (
    pairs.length > 0 &&
    `The answers contradict a stated prerequisite: ${pairs.slice(0, MAX_NAMED).join("; ")}. ` +
      "Those students are misjudged while it stands, so reverse or remove it."
  );
}

function classicalMessages({ classical, studentCount }: MasteryChecks): Messages {
  const { dif, rival } = classical ?? {};
  return {
    "rival-maximum":
      rival !== undefined &&
      `Another fit is nearly as likely (${rival.gap.toFixed(1)} lower in log-likelihood), and differs on some skill for ` +
        `${rival.changed} of ${counted(studentCount, "student")}. A simpler rule, --monotone or the method bayes is steadier.`,
    dif: naming(
      "Students with the same skills do differently on these items, depending on their group",
      dif?.items.filter(({ adjustedP }) => adjustedP < LEVEL).map(({ item }) => item) ?? [],
      "See whether each asks for something that one group knows better.",
    ),
  };
}

/** Students are named only beyond what chance would give anywhere in the class. */
function studentMessages({ students, studentCount }: MasteryChecks): Messages {
  const pairs = students?.alike.slice(0, MAX_NAMED).map(({ ids }) => ids.map(quote).join(" and ")) ?? [];
  return {
    "unusual-answers": naming(
      "These students' answers fit no set of skills, so their results are doubtful",
      students?.misfits.filter(({ p }) => p < LEVEL / studentCount).map(({ id }) => id) ?? [],
      "They may have guessed, or their answers may be in the wrong columns.",
    ),
    "alike-answers":
      pairs.length > 0 &&
      `These students' answers are more alike than chance explains: ${pairs.join("; ")}. ` +
        "That is no proof of copying: they may have studied together, or a row may be repeated.",
  };
}
