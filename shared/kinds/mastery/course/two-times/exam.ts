import { ResponseWriter } from "../../../../contracts/response-writer.ts";
import { forEachResponse } from "../../../../contracts/responses.ts";
import { range } from "../../../../numerics/statistics.ts";
import type { Exam } from "../../data/exam.ts";
import type { Course, Syllabus } from "../course.ts";

/** Per quiz and skill, its place among the skills of the joined exam, or −1 where the quiz does not test it. */
export function placesOf({ skillCount, quizItems, itemSkills }: Syllabus): number[][] {
  let next = 0;
  return quizItems.map((items) =>
    range(skillCount).map((skill) => (items.some((item) => itemSkills[item].includes(skill)) ? next++ : -1)),
  );
}

/**
 * The quizzes as one exam, in which a skill at each time is a skill of its own. A free share for every profile
 * of that exam is a free table of transitions.
 */
export function joinedExam(course: Course): Exam {
  const { sittings, studentCount, prerequisites } = course;
  const places = placesOf(course);
  const itemSkills = sittings.flatMap(({ exam }, quiz) =>
    exam.itemSkills.map((skills) => skills.map((skill) => places[quiz][skill])),
  );
  const rows = sittings.map(({ students }) => new Map(students.map((student, row) => [student, row])));
  const writer = new ResponseWriter(itemSkills.length, studentCount);
  for (const student of range(studentCount)) {
    let first = 0;
    sittings.forEach(({ exam: { responses } }, quiz) => {
      const row = rows[quiz].get(student);
      if (row !== undefined)
        forEachResponse(responses, (_, item, { credit }) => writer.add(first + item, credit), row, row + 1);
      first += responses.itemCount;
    });
    writer.endStudent();
  }
  const required = places.flatMap((own) =>
    own.flatMap((place, skill) =>
      place < 0
        ? []
        : [(prerequisites?.[skill] ?? []).map((other) => own[other]).filter((other) => other >= 0)],
    ),
  );
  return {
    studentCount,
    itemSkills,
    skillCount: required.length,
    responses: writer.finish(),
    ...(required.some(({ length }) => length > 0) && { prerequisites: required }),
    points: sittings.flatMap(({ exam }) => exam.points ?? []),
    labels: new Int8Array(studentCount * required.length),
  };
}

/** Skills × quizzes: the place that speaks for a skill at a quiz, which is the latest up to it; −1 if there is none. */
export function latestPlaces(syllabus: Syllabus): number[] {
  const places = placesOf(syllabus);
  return range(syllabus.skillCount).flatMap((skill) =>
    places.map((_, quiz) => Math.max(...places.slice(0, quiz + 1).map((own) => own[skill]))),
  );
}
