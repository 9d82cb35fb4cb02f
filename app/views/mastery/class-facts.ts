import type { Fact } from "../parts/layout.tsx";
import { listed, number, percent } from "../words.ts";
import type { CalledStudent, SkillSummary } from "./class-summary.ts";
import type { Grouping } from "./groups.ts";

/** What a teacher should take away. None of it speaks for a skill that was not tested. */
export function classFacts(
  students: readonly CalledStudent[],
  ranked: readonly SkillSummary[],
  { ready }: Grouping,
): Fact[] {
  const untested = ranked.filter(({ strength }) => strength === null).map(({ name }) => name);
  if (untested.length === ranked.length) return [];
  const uncertain = students.filter(({ status }) => status.includes("uncertain")).length;
  const ofClass = (count: number): string => `${percent(count / students.length)} of the class`;
  const scope =
    untested.length === 0 ? "with every skill" : `on what was tested. Not tested: ${listed(untested)}`;
  return [
    weakestSkill(students, ranked),
    { label: "Ready to move on", value: number(ready.length), note: `${ofClass(ready.length)}, ${scope}` },
    {
      label: "With an uncertain skill",
      value: number(uncertain),
      note: uncertain === 0 ? "no call is close" : `${ofClass(uncertain)}, worth a second look`,
    },
  ];
}

function weakestSkill(students: readonly CalledStudent[], ranked: readonly SkillSummary[]): Fact {
  const weakest = ranked.find((skill) => skill.students["not yet"].length > 0);
  if (!weakest) return { label: "To teach again", value: "Nothing", note: "no student has a clear gap" };
  const tested = students.length - weakest.students["no evidence"].length;
  const note = `${number(weakest.students["not yet"].length)} of ${number(tested)} not there yet`;
  return { label: "Weakest skill", value: weakest.name, note };
}
