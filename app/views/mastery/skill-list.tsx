import type { VNode } from "preact";
import type { Call } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import { Bar } from "../parts/bars.tsx";
import { Disclosure, Section, Spoken } from "../parts/layout.tsx";
import { number } from "../words.ts";
import { CALLS, CallSymbol, callClass } from "./calls.tsx";
import type { SkillSummary } from "./class-summary.ts";
import { StudentList } from "./student-links.tsx";

const NEXT_STEPS: readonly (readonly [Call, string])[] = [
  ["not yet", "Not yet: teach it again"],
  ["uncertain", "Uncertain: check with another item or two"],
  ["no evidence", "No evidence: answered no item on it"],
];

export function SkillList({
  ranked,
  classSize,
}: {
  ranked: readonly SkillSummary[];
  classSize: number;
}): VNode {
  return (
    <Section
      id="skills"
      title="Skills, weakest first"
      lead={<span class="screen-only">Each skill opens to the students who need it.</span>}
    >
      <div class="stack">
        {ranked.map((skill) => (
          <Disclosure summary={<SkillLine skill={skill} classSize={classSize} />}>
            <SkillStudents skill={skill} classSize={classSize} />
          </Disclosure>
        ))}
      </div>
    </Section>
  );
}

interface Props {
  readonly skill: SkillSummary;
  readonly classSize: number;
}

function SkillLine({ skill: { name, students }, classSize }: Props): VNode {
  return (
    <span class="skill-line">
      <strong>{name}</strong>
      <Bar
        parts={CALLS.map((call) => ({ share: students[call].length / classSize, class: callClass(call) }))}
      />
      <span class="counts">
        {CALLS.map((call) => (
          <span>
            <CallSymbol call={call} /> {number(students[call].length)} <Spoken>{call}</Spoken>
          </span>
        ))}
      </span>
    </span>
  );
}

function SkillStudents({ skill: { students, strength }, classSize }: Props): VNode {
  if (strength === null) return <p>Nobody answered an item that needs this skill.</p>;
  if (students.mastered.length === classSize) return <p>Everyone has mastered this skill.</p>;
  return (
    <>
      {NEXT_STEPS.filter(([call]) => students[call].length > 0).map(([call, heading]) => (
        <>
          <h3>{heading}</h3>
          <StudentList students={students[call]} />
        </>
      ))}
    </>
  );
}
