import type { GradedStudent, GradesReply } from "../../../shared/kinds/grades/schemas.ts";
import { chance } from "../../views/words.ts";
import { paragraphs, textTable } from "./table.ts";

export function gradesText({ advice, students, largestDifferences }: GradesReply): string {
  const byId = new Map(students.map((student) => [student.id, student]));
  const hasCautions = students.some(({ caution }) => caution !== undefined);
  const rows = students.map((student) =>
    student.grade === null
      ? [student.id, null, null, null, student.caution ?? null]
      : [student.id, student.grade, chance(student.confidence), rangeText(student), student.caution ?? null],
  );
  const header = ["Student", "Grade", "Probability", "Likely range", "Caution"].slice(0, hasCautions ? 5 : 4);
  return paragraphs(
    textTable(
      header,
      rows.map((cells) => cells.slice(0, header.length)),
    ),
    differencesText(largestDifferences.flatMap((id) => byId.get(id) ?? [])),
    advice,
  );
}

export function differencesText(students: readonly GradedStudent[]): string | undefined {
  if (students.length === 0) return undefined;
  const rows = students.map((student) => {
    const { id, given = null, grade, difference = 0, outsideRange } = student;
    return [
      id,
      given,
      grade,
      difference > 0 ? `+${difference}` : difference,
      rangeText(student),
      outsideRange ? "no" : "yes",
    ];
  });
  const table = textTable(["Student", "Given", "Predicted", "Difference", "Likely range", "Within it"], rows);
  return `Given grades that differ most from the prediction\n${table}`;
}

function rangeText({ range: [low, high] }: GradedStudent): string {
  return low === high ? `${low} only` : `${low} to ${high}`;
}
