import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Disclosure, Facts, Notices, PrintButton } from "../parts/layout.tsx";
import { useMedium } from "../parts/medium.tsx";
import { usePortion } from "../parts/portion.tsx";
import type { MasteryReply, Occasion } from "../reply.ts";
import { number } from "../words.ts";
import { classFacts } from "./class-facts.ts";
import { type CalledStudent, rankSkills, withPosition } from "./class-summary.ts";
import { type Cohort, cohortsOf, GroupComparison } from "./group-comparison.tsx";
import { GroupList } from "./group-list.tsx";
import { groupByNeeds } from "./groups.ts";
import { ItemList } from "./item-list.tsx";
import { summariseItems } from "./scores.ts";
import { SkillList } from "./skill-list.tsx";
import { StudentGrid } from "./student-grid.tsx";
import { EVERY_STUDENT, positionOf, studentAnchor, useAnchor } from "./student-links.tsx";
import { StudentReport } from "./student-report.tsx";

/** Without a script each student's page has to be in the file already, which suits only a class. */
const MAX_STATIC_REPORTS = 100;

/** Every export brings these, and above the class they would teach a reader to skip the notices that matter. */
const ROUTINE_NOTICES = ["platform-export", "summary-rows", "title-rows", "key-row", "partial-credit"];

interface Props {
  readonly reply: MasteryReply;
  readonly occasion?: Occasion;
  /** Those of the group that is showing. */
  readonly students: readonly CalledStudent[];
}

/** The teacher's view: the whole class or one group of it, or the student whom the address names. */
export function ClassView({ reply, occasion }: Omit<Props, "students">): VNode {
  const everyone = useMemo(() => reply.students.map(withPosition), [reply]);
  const cohorts = useMemo(() => cohortsOf(everyone), [everyone]);
  const [group, setGroup] = useState("");
  const students = cohorts.find(({ name }) => name === group)?.students ?? everyone;
  const anchor = useAnchor();
  const chosen =
    anchor === EVERY_STUDENT ? students : everyone.filter(({ position }) => position === positionOf(anchor));
  // The overview stays in place, hidden, so that its order and open skills are there on return.
  const overview = useMemo(
    () => <Overview reply={reply} occasion={occasion} students={students} cohorts={cohorts} />,
    [reply, students],
  );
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
        <GroupChoice cohorts={cohorts} group={group} onGroup={setGroup} />
        {overview}
      </div>
      {chosen.length > 0 && (
        <>
          <StudentBar chosen={chosen} students={students} />
          <StudentReports reply={reply} occasion={occasion} students={chosen} />
        </>
      )}
    </div>
  );
}

interface ChoiceProps {
  readonly cohorts: readonly Cohort[];
  readonly group: string;
  readonly onGroup: (group: string) => void;
}

function GroupChoice({ cohorts, group, onGroup }: ChoiceProps): VNode | null {
  const medium = useMedium();
  if (cohorts.length === 0 || (medium !== "screen" && group === "")) return null;
  if (medium === "print") return <h2>{group} only</h2>;
  return (
    <label class="toolbar choice">
      Group
      <select value={group} onChange={(event) => onGroup(event.currentTarget.value)}>
        <option value="">All groups</option>
        {cohorts.map(({ name }) => (
          <option value={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function Overview({ reply, occasion, students, cohorts }: Props & { cohorts: readonly Cohort[] }): VNode {
  const { skills, items = [] } = reply;
  const medium = useMedium();
  const ranked = useMemo(() => rankSkills(skills, students), [reply, students]);
  const grouping = useMemo(() => groupByNeeds(students), [students]);
  const summaries = useMemo(() => summariseItems(items, students), [reply, students]);
  const routine = reply.notices.filter(({ code }) => ROUTINE_NOTICES.includes(code));
  const matchesNoKey =
    summaries.some(({ wrong }) => wrong.length > 0) && summaries.every(({ share }) => !share);
  return (
    <>
      {matchesNoKey ? (
        <p class="error" role="alert">
          Not one answer matches its key, so the calls below mean nothing. Check that the keys are written as
          the answers are, for instance both as letters.
        </p>
      ) : (
        <Facts facts={classFacts(students, ranked, grouping)} />
      )}
      <Notices notices={reply.notices.filter(({ code }) => !ROUTINE_NOTICES.includes(code))} />
      <nav class="contents" aria-label="Parts of the report">
        <a href="#students">Students</a>
        <a href="#skills">Skills</a>
        {cohorts.length > 0 && <a href="#by-group">Group by group</a>}
        <a href="#groups">Who to teach together</a>
        {items.length > 0 && <a href="#items">Items</a>}
        <a href={`#${EVERY_STUDENT}`}>A page for each student</a>
      </nav>
      <StudentGrid skills={skills} items={items} students={students} />
      <SkillList ranked={ranked} classSize={students.length} />
      {cohorts.length > 0 && <GroupComparison skills={skills} cohorts={cohorts} />}
      <GroupList skills={skills} grouping={grouping} />
      <ItemList items={summaries} />
      {routine.length > 0 && (
        <Disclosure class="section note" summary="How the file was read">
          {routine.map(({ message }) => (
            <p>{message}</p>
          ))}
        </Disclosure>
      )}
      {medium === "static" && students.length <= MAX_STATIC_REPORTS && (
        <Disclosure class="section" summary={<span id={EVERY_STUDENT}>A page for each student</span>}>
          <StudentReports reply={reply} occasion={occasion} students={students} />
        </Disclosure>
      )}
    </>
  );
}

function StudentBar({
  chosen,
  students,
}: {
  chosen: readonly CalledStudent[];
  students: readonly CalledStudent[];
}): VNode {
  const alone = chosen.length === 1;
  const at = students.indexOf(chosen[0]);
  const [previous, next] = alone ? [students[at - 1], students[at + 1]] : [];
  return (
    <nav class="contents student-bar" aria-label="Students">
      <a href="#class">← Whole class</a>
      {previous && <a href={`#${studentAnchor(previous.position)}`}>Previous</a>}
      {next && <a href={`#${studentAnchor(next.position)}`}>Next</a>}
      <PrintButton>{alone ? "Print this page" : `Print ${number(chosen.length)} pages`}</PrintButton>
    </nav>
  );
}

function StudentReports({ reply: { skills, items = [], dataset }, occasion, students }: Props): VNode {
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
          subject={dataset}
          date={occasion?.date}
        />
      ))}
      {more}
    </>
  );
}
