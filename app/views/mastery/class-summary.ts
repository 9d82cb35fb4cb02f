import type { Call } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import type { MasteryReply } from "../../../shared/kinds/mastery/schemas.ts";

export type ReportItem = NonNullable<MasteryReply["items"]>[number];
export type AnsweringStudent = MasteryReply["students"][number];

export interface CalledStudent extends AnsweringStudent {
  /** The student's place in the reply, which links use because ids are private and need not be short. */
  readonly position: number;
}

export interface SkillSummary {
  readonly name: string;
  readonly students: Readonly<Record<Call, readonly CalledStudent[]>>;
  /** The mean chance of mastery among students with evidence; null when there are none. */
  readonly strength: number | null;
}

export function withPosition<Student extends AnsweringStudent>(
  student: Student,
  position: number,
): Student & CalledStudent {
  return { ...student, position };
}

export function skillsCalled({ status }: AnsweringStudent, call: Call): number[] {
  return status.flatMap((given, skill) => (given === call ? [skill] : []));
}

/** Weakest first. A skill that nobody was tested on is not weak, so it comes last. */
export function rankSkills(skills: readonly string[], students: readonly CalledStudent[]): SkillSummary[] {
  const summaries = skills.map((name, skill): SkillSummary => {
    const byCall: Record<Call, CalledStudent[]> = {
      mastered: [],
      "not yet": [],
      uncertain: [],
      "no evidence": [],
    };
    let total = 0;
    for (const student of students) {
      byCall[student.status[skill]].push(student);
      if (student.status[skill] !== "no evidence") total += student.mastery[skill];
    }
    const tested = students.length - byCall["no evidence"].length;
    return { name, students: byCall, strength: tested === 0 ? null : total / tested };
  });
  return summaries.sort((a, b) => (a.strength ?? 2) - (b.strength ?? 2));
}
