import { quote, quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { counted } from "../../tables/names.ts";
import type { GradesCard } from "./card.ts";
import { type Cohort, handInRates, type Outlook } from "./midterm/outlook.ts";
import { assignmentCount, MIN_TO_SHOW_STAGE } from "./midterm/stage.ts";
import type { GradedStudent, StageSummary } from "./schemas.ts";

/** How far past the marks seen in training a mark may lie, as a share of their span. */
const MARGIN = 0.5;

/** Returns a function that says why a student's prediction deserves less trust, if it does. */
export function cautionFinder(card: GradesCard): (outlook: Outlook) => string | undefined {
  const { layout, norms } = card;
  const rates = handInRates(card);
  const named = (holds: (category: number) => boolean): string =>
    quoteList(layout.categories.filter((_, category) => holds(category)).map(({ name }) => name));
  return ({ marks, cohort: { stage, rows } }) => {
    const isBeyond = (category: number): boolean => {
      const { lowestMark, highestMark } = layout.categories[category];
      const margin = MARGIN * (highestMark - lowestMark);
      return marks[category].some((mark) => mark < lowestMark - margin || mark > highestMark + margin);
    };
    const isShort = (category: number): boolean =>
      marks[category].length <
      (stage?.[category].filter((place) => rates[category][place] === 1).length ??
        norms[category].fewestMarks);
    const holdsFor = (holds: (category: number) => boolean): boolean => norms.some((_, at) => holds(at));
    if (holdsFor(isBeyond)) return `Marks far outside those seen in training: ${named(isBeyond)}.`;
    if (holdsFor(isShort)) return `Fewer marks than any student in training: ${named(isShort)}.`;
    if (stage && rows.length < MIN_TO_SHOW_STAGE) {
      const isUnfinished = (category: number): boolean => stage[category].length < rates[category].length;
      return `Work without marks is taken as not yet set: ${named(isUnfinished)}.`;
    }
    return stage && !card.midterm ? "A rough projection to the end of term." : undefined;
  };
}

export function cautionNotices(students: readonly GradedStudent[]): Notice[] {
  const count = students.filter(({ caution }) => caution !== undefined).length;
  const message = `For ${counted(count, "student")}, the marks are missing or unlike those in training. See each one's caution.`;
  return count === 0 ? [] : [{ code: "unusual-marks", message }];
}

/** One for each cohort that is in mid-term. */
export function stageSummaries(card: GradesCard, cohorts: readonly Cohort[]): StageSummary[] {
  const rates = handInRates(card);
  return cohorts.flatMap(({ group, stage }) => {
    if (!stage) return [];
    const toCome = card.layout.categories.flatMap(({ name, columns }, category) =>
      rates[category].flatMap((_, place) => {
        if (stage[category].includes(place)) return [];
        return columns.length >= rates[category].length ? columns[place].title : `${name} ${place + 1}`;
      }),
    );
    return { ...(group && { group }), had: assignmentCount(stage), toCome };
  });
}

export function stageNotices({ midterm }: GradesCard, stages: readonly StageSummary[]): Notice[] {
  const notices = stages.map(({ group, had, toCome }) => ({
    code: "mid-term",
    message:
      `${group ? `Group ${quote(group)}` : "The class"} is predicted from the ${counted(had, "assignment")} so far. ` +
      `Few or none have a mark for ${quoteList(toCome)}, which is taken as not yet set. If it was due, enter 0.`,
  }));
  if (midterm || stages.length === 0) return notices;
  const message =
    "This release has no mid-term model, so its chances are rough. Train it again, on 10 or more students, to get one.";
  return [...notices, { code: "projected", message }];
}
