import { nameKey } from "../../../shared/tables/names.ts";
import { number } from "../words.ts";
import type { AnsweringStudent, ReportItem } from "./class-summary.ts";

/** Points as a teacher would add them up. A blank earns none, and an item that was not given does not count. */
export interface Score {
  readonly earned: number;
  readonly possible: number;
}

/** The share of an item's points, or null if the student was not given it. */
export function creditOn({ answers, skipped }: AnsweringStudent, item: number): number | null {
  return answers?.[item] ?? (skipped?.includes(item) ? 0 : null);
}

/** On the items that need a skill, or without one on all. A student who answered nothing was absent. */
export function scoreOf(student: AnsweringStudent, items: readonly ReportItem[], skill?: number): Score {
  let [earned, possible] = [0, 0];
  if (!hasAnswered(student)) return { earned, possible };
  items.forEach(({ points = 1, skills }, item) => {
    const credit = creditOn(student, item);
    if (credit === null || (skill !== undefined && !skills.includes(skill))) return;
    earned += credit * points;
    possible += points;
  });
  return { earned: Math.round(earned * 100) / 100, possible };
}

function hasAnswered({ answers }: AnsweringStudent): boolean {
  return answers?.some((credit) => credit !== null) ?? false;
}

export function shareOf({ earned, possible }: Score): number | null {
  return possible === 0 ? null : earned / possible;
}

export function fraction({ earned, possible }: Score): string {
  return possible === 0 ? "" : `${number(earned)}/${number(possible)}`;
}

export interface ItemSummary extends ReportItem {
  /** The mean share of its points among those who were given it. */
  readonly share: number | null;
  readonly right: number;
  readonly blank: number;
  /** What was chosen or typed and earned nothing, the commonest first. */
  readonly wrong: readonly { readonly option: string; readonly count: number }[];
}

export function summariseItems(
  items: readonly ReportItem[],
  students: readonly AnsweringStudent[],
): ItemSummary[] {
  const present = students.filter(hasAnswered);
  return items.map((item, at) => {
    const wrong = new Map<string, { option: string; count: number }>();
    let [given, earned, right, blank] = [0, 0, 0, 0];
    for (const student of present) {
      const [credit, option] = [creditOn(student, at), student.options?.[at]];
      if (credit === null) continue;
      given++;
      earned += credit;
      right += Number(credit === 1);
      blank += Number(student.answers?.[at] === null);
      if (credit > 0 || !option) continue;
      const tally = wrong.get(nameKey(option)) ?? { option, count: 0 };
      tally.count++;
      wrong.set(nameKey(option), tally);
    }
    const ranked = [...wrong.values()].sort((a, b) => b.count - a.count);
    return { ...item, share: given === 0 ? null : earned / given, right, blank, wrong: ranked };
  });
}
