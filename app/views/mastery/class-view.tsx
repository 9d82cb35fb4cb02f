import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Disclosure, type Fact, Facts, Notices, PrintButton } from "../parts/layout.tsx";
import { useMedium } from "../parts/medium.tsx";
import { usePortion } from "../parts/portion.tsx";
import type { MasteryReply } from "../reply.ts";
import { number, percent } from "../words.ts";
import { type CalledStudent, rankSkills, type SkillSummary, withCalls } from "./class-summary.ts";
import { GroupList } from "./group-list.tsx";
import { type Grouping, groupByNeeds } from "./groups.ts";
import { SkillList } from "./skill-list.tsx";
import { StudentGrid } from "./student-grid.tsx";
import { EVERY_STUDENT, studentAnchor, useAnchor } from "./student-links.tsx";
import { StudentReport } from "./student-report.tsx";

/** Without a script each student's page has to be in the file already, which suits only a class. */
const MAX_STATIC_REPORTS = 100;

interface Props {
  readonly reply: MasteryReply;
  readonly students: readonly CalledStudent[];
}

/** The teacher's view: the whole class, or the student whom the address names. */
export function ClassView({ reply }: { reply: MasteryReply }): VNode {
  const students = useMemo(() => reply.students.map(withCalls), [reply]);
  const anchor = useAnchor();
  const chosen = useMemo(
    () => students.filter(({ position }) => anchor === EVERY_STUDENT || anchor === studentAnchor(position)),
    [students, anchor],
  );
  // The overview stays in place, hidden, so that its order and open skills are there on return.
  const overview = useMemo(() => <Overview reply={reply} students={students} />, [reply, students]);
  const root = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    const target =
      chosen.length > 0 ? root.current?.querySelector<HTMLElement>(".student h2") : opener.current;
    if (chosen.length > 0) scrollTo(0, 0);
    target?.focus();
  }, [chosen.length > 0 && anchor]);
  return (
    <div ref={root}>
      <div
        hidden={chosen.length > 0}
        onFocusIn={({ target }) => {
          opener.current = target as HTMLElement;
        }}
      >
        {overview}
      </div>
      {chosen.length > 0 && (
        <>
          <StudentBar chosen={chosen} classSize={students.length} />
          <StudentReports reply={reply} students={chosen} />
        </>
      )}
    </div>
  );
}

function Overview({ reply, students }: Props): VNode {
  const medium = useMedium();
  const ranked = useMemo(() => rankSkills(reply.skills, students), [reply, students]);
  const grouping = useMemo(() => groupByNeeds(students), [students]);
  return (
    <>
      <Facts facts={classFacts(students, ranked, grouping)} />
      <Notices notices={reply.notices} />
      <nav class="contents" aria-label="Parts of the report">
        <a href="#students">Students</a>
        <a href="#skills">Skills</a>
        <a href="#groups">Groups</a>
        <a href={`#${EVERY_STUDENT}`}>A page for each student</a>
      </nav>
      <StudentGrid skills={reply.skills} students={students} />
      <SkillList ranked={ranked} classSize={students.length} />
      <GroupList skills={reply.skills} grouping={grouping} />
      {medium === "static" && students.length <= MAX_STATIC_REPORTS && (
        <Disclosure class="section" summary={<span id={EVERY_STUDENT}>A page for each student</span>}>
          <StudentReports reply={reply} students={students} />
        </Disclosure>
      )}
    </>
  );
}

function classFacts(
  students: readonly CalledStudent[],
  [weakest]: readonly SkillSummary[],
  { ready }: Grouping,
): Fact[] {
  const uncertain = students.filter(({ calls }) => calls.includes("uncertain")).length;
  const ofClass = (count: number): string => `${percent(count / Math.max(1, students.length))} of the class`;
  const facts = [
    {
      label: "Ready to move on",
      value: number(ready.length),
      note: `${ofClass(ready.length)}, with every skill`,
    },
    {
      label: "With an uncertain skill",
      value: number(uncertain),
      note: `${ofClass(uncertain)}, worth a second look`,
    },
  ];
  if (weakest.strength === null) return facts;
  const note = `${number(weakest.students["not yet"].length)} of ${number(students.length)} not there yet`;
  return [{ label: "Weakest skill", value: weakest.name, note }, ...facts];
}

function StudentBar({ chosen, classSize }: { chosen: readonly CalledStudent[]; classSize: number }): VNode {
  const [{ position }] = chosen;
  const alone = chosen.length === 1;
  return (
    <nav class="contents student-bar" aria-label="Students">
      <a href="#class">← Whole class</a>
      {alone && position > 0 && <a href={`#${studentAnchor(position - 1)}`}>Previous</a>}
      {alone && position + 1 < classSize && <a href={`#${studentAnchor(position + 1)}`}>Next</a>}
      <PrintButton>{alone ? "Print this page" : `Print ${number(chosen.length)} pages`}</PrintButton>
    </nav>
  );
}

function StudentReports({ reply: { skills, items = [], dataset }, students }: Props): VNode {
  const { shown, more } = usePortion(students, 40);
  const isStatic = useMedium() === "static";
  return (
    <>
      {shown.map((student) => (
        <StudentReport
          id={isStatic ? studentAnchor(student.position) : undefined}
          student={student}
          skills={skills}
          items={items}
          subject={dataset ?? ""}
        />
      ))}
      {more}
    </>
  );
}
