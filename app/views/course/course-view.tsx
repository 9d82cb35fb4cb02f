import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { CallGrid } from "../mastery/call-grid.tsx";
import { ClassPages } from "../mastery/class-pages.tsx";
import { EVERY_STUDENT } from "../mastery/student-links.tsx";
import type { Column } from "../parts/data-table.tsx";
import { Facts, Notices, Section } from "../parts/layout.tsx";
import type { CourseReply, Occasion } from "../reply.ts";
import { adviceFacts, adviceOn, type Placed, WhatNext, WhoMoved } from "./advice.tsx";
import { Growth } from "./growth.tsx";
import { StudentPath } from "./student-path.tsx";
import type { Term } from "./term.ts";

/** The teacher's view of a term. */
export function CourseView({ reply, occasion }: { reply: CourseReply; occasion?: Occasion }): VNode {
  return (
    <ClassPages
      reply={reply}
      overview={(students) => <Overview reply={reply} students={students} />}
      page={(student, id) => (
        <StudentPath id={id} term={reply} student={student} subject={reply.dataset} date={occasion?.date} />
      )}
    />
  );
}

function Overview({ reply, students }: { reply: CourseReply; students: readonly Placed[] }): VNode {
  const advice = useMemo(() => adviceOn(reply, students), [reply, students]);
  return (
    <>
      <Facts facts={adviceFacts(advice)} />
      <Notices notices={reply.notices} />
      <nav class="contents" aria-label="Parts of the report">
        <a href="#students">Students</a>
        <a href="#growth">Growth</a>
        <a href="#moved">Who has moved</a>
        <a href="#reteach">Teach again</a>
        <a href="#retest">Test again</a>
        <a href={`#${EVERY_STUDENT}`}>A page for each student</a>
      </nav>
      <StandingGrid term={reply} students={students} />
      <Growth term={reply} students={students} />
      <WhoMoved advice={advice} />
      <WhatNext advice={advice} />
    </>
  );
}

function StandingGrid({
  term: { skills, quizzes },
  students,
}: {
  term: Term;
  students: readonly Placed[];
}): VNode {
  const nextSkill: Column<Placed> = {
    heading: "Next",
    class: "next-skill",
    cell: ({ next }) => skills[next ?? -1] ?? "–",
    sortKey: ({ next }) => next,
  };
  return (
    <Section
      id="students"
      title="The class now"
      lead={
        <>
          After {quizzes.at(-1)}, weighing every quiz so far. The points are from each student's last quiz on
          the skill. A skill that was lacking then stays uncertain until it is tested again, however likely it
          is by now. <span class="screen-only">A name opens that student's path.</span>
        </>
      }
    >
      <CallGrid
        skills={skills}
        students={students}
        showsGroups
        score={({ lastMarks }, skill) => lastMarks[skill] ?? { earned: 0, possible: 0 }}
        after={[nextSkill]}
      />
    </Section>
  );
}
