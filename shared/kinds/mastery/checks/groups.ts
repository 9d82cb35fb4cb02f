import { mean, range } from "../../../numerics/statistics.ts";
import { nameKey } from "../../../tables/names.ts";
import type { Diagnoses } from "../model/diagnosis.ts";
import { figure, type GroupCheck } from "./checks.ts";

export interface Group {
  readonly name: string;
  readonly members: readonly number[];
}

/** The figures of a smaller group would be those of its students. */
const MIN_MEMBERS = 5;
const MAX_GROUPS = 100;

/** The groups that are large enough to report on, by name. Case and spacing do not make another group. */
export function groupsOf(names: readonly string[] = []): Group[] {
  const keys = new Map([...new Set(names)].map((name) => [name, nameKey(name)]));
  const groups = new Map<string | undefined, { name: string; members: number[] }>();
  names.forEach((name, student) => {
    if (name === "") return;
    const group = groups.get(keys.get(name)) ?? { name, members: [] };
    groups.set(keys.get(name), group);
    group.members.push(student);
  });
  return [...groups.values()]
    .filter(({ members }) => members.length >= MIN_MEMBERS)
    .sort((a, b) => b.members.length - a.members.length)
    .slice(0, MAX_GROUPS)
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/**
 * A group's mean probability of mastery leans towards the whole class's, which is every student's prior.
 * So a model that gave each group shares of its own is preferred, where one was fitted.
 */
export function checkGroups(
  groups: readonly Group[],
  { mastery }: Diagnoses,
  skillCount: number,
  modelled?: ReadonlyMap<string, readonly number[]>,
): GroupCheck[] {
  return groups.map(({ name, members }) => {
    const meanOf = (skill: number): number =>
      mean(members.map((student) => mastery[student * skillCount + skill]));
    const prevalence = modelled?.get(name) ?? range(skillCount).map(meanOf);
    return { group: name, students: members.length, prevalence: prevalence.map(figure) };
  });
}
