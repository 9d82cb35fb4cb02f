import { checkModel } from "../../../shared/kinds/mastery/checks/review.ts";
import { plainNames } from "../../../shared/kinds/mastery/data/sheets.ts";
import { METHODS } from "../../../shared/kinds/mastery/methods/methods.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { asMarked } from "../classical/exams.ts";
import { diagnose, fitOptions } from "../classifiers.ts";

/** Trains a method on the exam and checks it. `change` alters the fit in between. */
export async function reviewed(
  given,
  method,
  {
    names = plainNames(given),
    monotone = false,
    change = {},
    thorough = false,
    groups = undefined,
    graded = false,
  } = {},
) {
  const exam = graded ? given : asMarked(given);
  const fit = { ...(await METHODS[method].fit(exam, { ...fitOptions(1), monotone, thorough })), ...change };
  const diagnoses = await diagnose(fit, exam.answers);
  const subject = { exam, responses: exam.responses, ...names, groups, fit, diagnoses, thorough };
  const review = await checkModel({ ...subject, random: seededRandom(2) });
  return { ...review, names, diagnoses, codes: review.notices.map(({ code }) => code) };
}

/** Per pattern shown, whether its interval holds the true chance. */
export function covered({ items }, truth) {
  return items.flatMap(({ patterns }, item) =>
    patterns.map(({ pattern, low, high }) => {
      const chance = truth.chances[item][Number.parseInt([...pattern].reverse().join(""), 2)];
      return Number(low <= chance && chance <= high);
    }),
  );
}

/** Per entry that the suggestions would change, whether the change is right. */
export function changesRight({ checks, names }, truth) {
  return checks.qMatrix.suggestions.flatMap(({ item, current, suggested }) =>
    names.skills.flatMap((name, skill) => {
      const required = truth.itemSkills[names.items.indexOf(item)].includes(skill);
      return current.includes(name) === suggested.includes(name)
        ? []
        : Number(suggested.includes(name) === required);
    }),
  );
}

/** Per doubted label, whether it is in truth wrong. */
export function doubtsRight({ checks, names }, profiles) {
  return checks.labels.doubted.map(({ id, skill, mastered }) => {
    const cell = names.ids.indexOf(id) * names.skills.length + names.skills.indexOf(skill);
    return Number(profiles[cell] > 0 !== mastered);
  });
}
