import { isDeepStrictEqual } from "node:util";
import { InputError, quote } from "../../../shared/contracts/errors.ts";
import type { SourceFile } from "../../../shared/contracts/files.ts";
import { isCourse, quizOf, roleOf, tableOf } from "../../../shared/pipeline/kinds.ts";
import { checkFileName, otherSpelling } from "../../../shared/pipeline/names.ts";
import { retypedKey } from "../../../shared/tables/names.ts";
import { type Draft, EMPTY_GRIDS, joinItems } from "../../drafts/draft.ts";
import type { CourseSkill, Grids, Item, Proposal } from "../../drafts/schemas.ts";
import { withQuizListed } from "./course-order.ts";
import { courseGrid, inQuiz, skillsIn, withSkillNames } from "./course-skills.ts";
import { type Proposed, propose } from "./proposal.ts";
import { draftOf } from "./read-grids.ts";
import { gridFile } from "./write-grids.ts";

/** A quiz of a course is edited as one exam: its own files, with those that hold for the whole course. */
interface Parts {
  readonly exam: readonly SourceFile[];
  /** The other quizzes' files, and the Q-matrix that serves all who have none. */
  readonly others: readonly SourceFile[];
  readonly shared?: SourceFile;
}

function partsOf(course: readonly SourceFile[], quiz: string): Parts {
  checkFileName(quiz);
  const names = course.map(({ name }) => name);
  if (course.length > 0 && !isCourse(names))
    throw new InputError("wrong-kind", "This is not a course. Give the course a name of its own.");
  const twin = otherSpelling(quiz, names.map(quizOf));
  if (twin) throw new InputError("name-taken", `The course has the quiz ${quote(twin)} already.`);
  const shared = course.find(({ name }) => tableOf(name) === "qmatrix");
  const others = course.filter((file) => file === shared || (quizOf(file.name) ?? quiz) !== quiz);
  const own = course.filter((file) => !others.includes(file));
  const hasOwnTicks = own.some(({ name }) => roleOf(name) === "qmatrix");
  return { exam: shared && !hasOwnTicks ? [shared, ...own] : own, others, shared };
}

export async function quizDraft(course: readonly SourceFile[], quiz: string): Promise<Draft> {
  const { exam, others } = partsOf(course, quiz);
  const elsewhere = new Set((await skillsIn(others)).map(retypedKey));
  const skills = await skillsIn(course);
  return draftOf(
    exam,
    skills.map((name) => ({ stored: name, name, isShared: elsewhere.has(retypedKey(name)) })),
  );
}

export async function proposeQuiz(
  course: readonly SourceFile[],
  quiz: string,
  proposal: Proposal,
  sent: ReadonlyMap<string, SourceFile>,
): Promise<Proposed> {
  const { exam, others, shared } = partsOf(course, quiz);
  const proposed = await propose(exam, proposal, sent);
  const { qmatrix } = proposed;
  const { courseSkills = [] } = proposal;
  const rest = await withSkillNames(
    others,
    new Map(courseSkills.map(({ stored, name }) => [stored, qmatrix.skills.find((skill) => skill === name)])),
  );
  const own = [...proposed.files].flatMap(([table, file]) => {
    if (exam.includes(file)) return file === shared ? [] : file;
    return table === "qmatrix" ? [] : inQuiz(quiz, file);
  });
  const ticks = proposed.files.get("qmatrix");
  if (ticks && !exam.includes(ticks)) {
    const common =
      shared && exam.includes(shared) ? rest.find(({ name }) => tableOf(name) === "qmatrix") : undefined;
    const grid = ownGrid(proposed, courseSkills, await courseGrid("qmatrix", common, rest));
    const file = grid && gridFile("qmatrix", { ...EMPTY_GRIDS, qmatrix: grid });
    if (file) own.push(inQuiz(quiz, file));
  }
  return { ...proposed, quiz, dataset: await withQuizListed([...rest, ...own], quiz, course) };
}

/**
 * The Q-matrix to store with the quiz. A change to the `common` one would reach the other quizzes, whose Q1 may be
 * another question, so the quiz then gets a copy of its rows. While they are the same it needs none.
 */
function ownGrid(
  { qmatrix, outline }: Proposed,
  courseSkills: readonly CourseSkill[],
  common?: Grids["qmatrix"],
): Grids["qmatrix"] | undefined {
  const items =
    common && outline
      ? joinItems(qmatrix.items, outline.items).flatMap(({ item, shown }) => (shown ? item : []))
      : qmatrix.items;
  const definitionOf = ({ name, text, key, points, skills }: Item): unknown => [
    name,
    text,
    key,
    points,
    skills.toSorted(),
  ];
  if (
    common &&
    items.every((item) =>
      common.items.some((other) => isDeepStrictEqual(definitionOf(item), definitionOf(other))),
    )
  )
    return undefined;
  const isOwn = (skill: string): boolean =>
    items.some(({ skills }) => skills.includes(skill)) ||
    !courseSkills.some(({ name, isShared }) => isShared && name === skill);
  return { ...qmatrix, items, skills: qmatrix.skills.filter(isOwn) };
}
