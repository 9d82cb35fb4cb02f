import { InputError, quote, quoteList } from "../../../../contracts/errors.ts";
import { nameKey } from "../../../../tables/names.ts";
import type { QMatrix } from "../../data/qmatrix.ts";

/** The rows of the paper's interaction matrix: each a set of skills, in ascending order. */
export type Interactions = readonly (readonly number[])[];

/** A long test can have a set for nearly every item, and the layer grows with their product. */
const MAX_INTERACTIONS = 128;

/** Reads "add + borrow; borrow + simplify", or "none". */
export function parseInteractions(text: string, qMatrix: QMatrix, skills: readonly string[]): Interactions {
  const refusal = (problem: string): InputError => new InputError("bad-settings", `interactions: ${problem}`);
  const keys = skills.map(nameKey);
  const written = nameKey(text) === "none" ? [] : text.split(";").filter((part) => part.trim() !== "");
  const sets = written.map((part) => {
    // With spaces around the sign, a skill may be called "C++".
    const names = part.split(part.includes(" + ") ? " + " : "+").map((name) => name.trim());
    const unknown = names.find((name) => !keys.includes(nameKey(name)));
    if (unknown !== undefined)
      throw refusal(
        `${quote(unknown)} is none of the measured skills, ${quoteList(skills)}. Write sets as "a + b; b + c".`,
      );
    const set = [...new Set(names.map((name) => keys.indexOf(nameKey(name))))].sort((a, b) => a - b);
    if (set.length < 2) throw refusal(`${quote(part.trim())} is one skill. Join two or more with "+".`);
    if (!interactiveQMatrix(qMatrix, [set]).includes(1))
      throw refusal(
        `no item requires all of ${quote(part.trim())}, so no answer could show it. Remove the set.`,
      );
    return set;
  });
  if (sets.length > MAX_INTERACTIONS)
    throw refusal(`give at most ${MAX_INTERACTIONS} sets, not ${sets.length}.`);
  return distinctSets(sets);
}

/**
 * The paper leaves the sets to the user, or takes them from the skills' hierarchy: a pair for each skill that can be
 * reached from another. With neither, ours are the sets that items require, commonest first.
 */
export function defaultInteractions({ itemSkills, prerequisites }: QMatrix): Interactions {
  const pairs = prerequisites?.flatMap((required, skill) =>
    required.map((other) => [Math.min(skill, other), Math.max(skill, other)]),
  );
  return distinctSets(pairs ?? itemSkills.filter(({ length }) => length > 1)).slice(0, MAX_INTERACTIONS);
}

/** Q*, items × sets: 1 where the item requires the whole set, itself or through prerequisites. */
export function interactiveQMatrix({ itemSkills, prerequisites }: QMatrix, sets: Interactions): number[] {
  return itemSkills.flatMap((skills) => {
    const needed = new Set(skills.flatMap((skill) => [skill, ...(prerequisites?.[skill] ?? [])]));
    return sets.map((set) => Number(set.every((skill) => needed.has(skill))));
  });
}

function distinctSets(sets: Interactions): Interactions {
  const counts = new Map<string, { set: readonly number[]; count: number }>();
  for (const set of sets) counts.set(set.join(), { set, count: (counts.get(set.join())?.count ?? 0) + 1 });
  return [...counts.values()].sort((a, b) => b.count - a.count).map(({ set }) => set);
}
