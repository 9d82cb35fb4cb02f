import { type Call, callOf } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import type { MasteryReply } from "../../../shared/kinds/mastery/schemas.ts";

export type ReportItem = NonNullable<MasteryReply["items"]>[number];
export type AnsweringStudent = MasteryReply["students"][number];

export interface CalledStudent extends AnsweringStudent {
  /** The student's place in the reply, which links use because ids are private and need not be short. */
  readonly position: number;
  readonly calls: readonly Call[];
}

export interface SkillSummary {
  readonly name: string;
  readonly students: Readonly<Record<Call, readonly CalledStudent[]>>;
  /** The mean chance of mastery among students with evidence; null when there are none. */
  readonly strength: number | null;
}

export function withCalls(student: AnsweringStudent, position: number): CalledStudent {
  const calls = student.mastery.map((mastery, skill) => callOf(mastery, student.evidence[skill]));
  return { ...student, position, calls };
}

export function skillsCalled({ calls }: CalledStudent, call: Call): number[] {
  return calls.flatMap((given, skill) => (given === call ? [skill] : []));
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
      byCall[student.calls[skill]].push(student);
      if (student.calls[skill] !== "no evidence") total += student.mastery[skill];
    }
    const tested = students.length - byCall["no evidence"].length;
    return { name, students: byCall, strength: tested === 0 ? null : total / tested };
  });
  return summaries.sort((a, b) => (a.strength ?? 2) - (b.strength ?? 2));
}
