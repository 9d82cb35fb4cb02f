import { quote, quoteList } from "../../../contracts/errors.ts";
import type { Notice } from "../../../contracts/files.ts";
import { counted } from "../../../tables/names.ts";
import type { MethodFit } from "../methods/method.ts";
import { SURE_ENOUGH } from "../model/diagnosis.ts";
import type { ItemFlag, MasteryChecks, Residuals } from "./checks.ts";
import { isOverfitted } from "./opinion.ts";
import { MIN_ITEMS } from "./structure.ts";

/** SRMSR beyond what sampling gives. Under 0.05 is the usual mark of a close fit, and this is twice that. */
const POOR_FIT = 0.1;
/** A pair must be this far from the model to be worth a teacher's time, however many students prove it. */
const LARGE_RESIDUAL = 0.25;
const MAX_NAMED = 10;

/** What a user must hear of, most urgent first. `fitted` says whether the model was fitted to the answers. */
export function noticesOf(checks: MasteryChecks, figures: MethodFit["fit"], fitted: boolean): Notice[] {
  const messages = {
    ...itemMessages(checks),
    ...qMatrixMessages(checks),
    ...fitMessages(checks, figures),
    ...(fitted && checks.residuals && residualMessages(checks.residuals)),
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

function residualMessages({ srmsr, srmsrByChance, worstPairs }: Residuals): Messages {
  const linked = worstPairs
    .filter(({ significant, observed, predicted }) => significant && observed - predicted > LARGE_RESIDUAL)
    .map(({ items }) => items.map(quote).join(" and "));
  return {
    "poor-fit":
      srmsr ** 2 - srmsrByChance ** 2 > POOR_FIT ** 2 &&
      worstPairs.some(({ significant }) => significant) &&
      `The model fits the answers poorly (SRMSR ${srmsr.toFixed(3)}, where chance alone gives ` +
        `${srmsrByChance.toFixed(3)}). The Q-matrix may lack a skill, or another method may suit this exam.`,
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
