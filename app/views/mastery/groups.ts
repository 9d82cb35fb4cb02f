import { argmax } from "../../../shared/numerics/statistics.ts";
import { type CalledStudent, skillsCalled } from "./class-summary.ts";

export interface NeedGroup {
  /** Skills that every member has not yet mastered. */
  readonly skills: readonly number[];
  readonly students: readonly CalledStudent[];
}

/** Every student is in exactly one of these. */
export interface Grouping {
  readonly groups: readonly NeedGroup[];
  /** Students with needs that no group shares. */
  readonly others: readonly CalledStudent[];
  /** No skill is lacking for sure, but not all are shown to be mastered. */
  readonly toCheck: readonly CalledStudent[];
  /** They have mastered every skill that the class was tested on. */
  readonly ready: readonly CalledStudent[];
}

/** More groups than this cannot be taught in one room. */
export const MAX_GROUPS = 7;

export function groupByNeeds(students: readonly CalledStudent[]): Grouping {
  const tested = new Set(
    students.flatMap(({ evidence }) => evidence.flatMap((n, skill) => (n > 0 ? [skill] : []))),
  );
  const inNeed = students.filter(({ status }) => status.includes("not yet"));
  const rest = students.filter(({ status }) => !status.includes("not yet"));
  const isReady = (student: CalledStudent): boolean =>
    tested.size > 0 && skillsCalled(student, "mastered").length === tested.size;
  const exact = exactGroups(inNeed);
  const groups = exact.length <= MAX_GROUPS ? exact : sharedGroups(inNeed);
  const placed = new Set(groups.flatMap((group) => group.students));
  return {
    groups: groups.sort((a, b) => b.students.length - a.students.length),
    others: inNeed.filter((student) => !placed.has(student)),
    toCheck: rest.filter((student) => !isReady(student)),
    ready: rest.filter(isReady),
  };
}

function exactGroups(students: readonly CalledStudent[]): NeedGroup[] {
  const groups = new Map<string, { skills: number[]; students: CalledStudent[] }>();
  for (const student of students) {
    const skills = skillsCalled(student, "not yet");
    const group = groups.get(skills.join()) ?? { skills, students: [] };
    group.students.push(student);
    groups.set(skills.join(), group);
  }
  return [...groups.values()];
}

/** With many skills few students need exactly the same, so groups form around what they have in common. */
function sharedGroups(students: readonly CalledStudent[]): NeedGroup[] {
  const groups: NeedGroup[] = [];
  for (let left = students; left.length > 0 && groups.length < MAX_GROUPS; ) {
    const group = widestGroup(left);
    const members = new Set(group.students);
    groups.push(group);
    left = left.filter((student) => !members.has(student));
  }
  return groups;
}

/** Adds the most needed skill for as long as the needs met, students × skills, do not fall. */
function widestGroup(students: readonly CalledStudent[]): NeedGroup {
  let group: NeedGroup = { skills: [], students };
  for (;;) {
    const { skills, students: members } = group;
    const needing = students[0].status.map((_, skill) =>
      skills.includes(skill) ? [] : members.filter(({ status }) => status[skill] === "not yet"),
    );
    const best = argmax(needing.map(({ length }) => length));
    if (needing[best].length * (skills.length + 1) < members.length * skills.length) return group;
    group = { skills: [...skills, best].sort((a, b) => a - b), students: needing[best] };
  }
}
