import type { Release } from "../../shared/pipeline/records.ts";
import type { ApiLimits } from "./route.ts";

/**
 * A small file can ask for much work: in the long layout one row brings a student, who is then scored on every
 * item. Work is counted in cells of that students × items grid. The other weights are what a skill, and an item
 * in detail, add to a reply, so that the limit is some seconds of one core and under 100 MB of JSON.
 */
const WORK = { item: 1, detailedItem: 20, skill: 50, skillAtQuiz: 200 };
const MAX_WORK = 100_000_000;

/** The most students that one request to this release may be about. */
export function maxStudents({ maxWork = MAX_WORK }: ApiLimits, { size }: Release, detail: boolean): number {
  const { items = 0, skills = size.topics ?? size.categories ?? 1 } = size;
  const perSkill = size.quizzes ? size.quizzes * WORK.skillAtQuiz : WORK.skill;
  return Math.floor(maxWork / (items * (detail ? WORK.detailedItem : WORK.item) + skills * perSkill));
}

/** The most cells that a table sent as JSON may have. */
export const maxCells = ({ maxWork = MAX_WORK }: ApiLimits): number =>
  Math.floor(maxWork / WORK.detailedItem);
