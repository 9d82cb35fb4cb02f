import { quote, quoteList } from "../../../contracts/errors.ts";
import type { Notice } from "../../../contracts/files.ts";
import { RIGHT, WRONG } from "../../../contracts/responses.ts";
import { seededRandom } from "../../../numerics/random.ts";
import { scoreFlag, scoreItems } from "../checks/item-scores.ts";
import { binaryExam } from "../data/exam.ts";
import type { CourseOutline } from "./card.ts";
import type { Course, Sitting } from "./course.ts";
import { skillTypoNotices } from "./matching.ts";

/** With this many right answers and as many wrong ones, no class repeats itself exactly. */
const MIN_OF_EACH_MARK = 15;

/** The slips that a teacher makes in adding a quiz: last week's file, a misspelled skill, a wrong key. */
export function quizNotices({ quizzes, skills, settings }: CourseOutline, { sittings }: Course): Notice[] {
  const names = quizzes.map(({ name }) => name);
  const wrongKeys = quizzes.flatMap(({ name, items, columns }, quiz): Notice[] => {
    const scores = scoreItems(binaryExam(sittings[quiz].exam), seededRandom(settings.seed, "checks", name));
    const flagged = columns
      .filter((_, at) => scoreFlag(scores[at]) === "likely-wrong-key")
      .map((column) => items[column].name);
    const message = `Stronger students do worse on these items of ${quote(name)}: ${quoteList(flagged)}. Check that each key is right.`;
    return flagged.length > 0 ? [{ code: "likely-wrong-key", message }] : [];
  });
  const tested = sittings.map(({ exam }) => exam.itemSkills.flat());
  return [...repeatNotices(names, sittings), ...skillTypoNotices(names, tested, skills), ...wrongKeys];
}

function repeatNotices(names: readonly string[], sittings: readonly Sitting[]): Notice[] {
  const firstWith = new Map<string, string>();
  return sittings.flatMap(({ exam, students }, quiz) => {
    const { answers } = binaryExam(exam);
    if ([RIGHT, WRONG].some((mark) => answers.filter((own) => own === mark).length < MIN_OF_EACH_MARK))
      return [];
    const width = exam.itemSkills.length;
    const papers = students.map(
      (student, row) => `${student}:${answers.subarray(row * width, (row + 1) * width)}`,
    );
    const key = papers.sort().join(" ");
    const earlier = firstWith.get(key);
    if (earlier === undefined) {
      firstWith.set(key, names[quiz]);
      return [];
    }
    const message = `${quote(names[quiz])} has the very same answers as ${quote(earlier)}, so they count twice. Put the right responses in one of them, or remove it.`;
    return { code: "repeated-quiz", message };
  });
}
