import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { nameKey } from "../../../shared/tables/names.ts";
import type { Outline } from "../../drafts/review.ts";
import type { LabelledStudent } from "../../drafts/schemas.ts";
import { CallSymbol } from "../../views/mastery/calls.tsx";
import { Flag, Section } from "../../views/parts/layout.tsx";
import { useSearch } from "../../views/parts/search.tsx";
import { searchText } from "../../views/parts/student-columns.ts";
import { nameOf } from "../../views/words.ts";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { type CellPlace, TickGrid } from "./tick-grid.tsx";
import { Unreadable } from "./unreadable.tsx";

interface Row extends LabelledStudent {
  readonly name?: string;
  readonly group?: string;
  readonly isAbsent?: boolean;
}

export function LabelsStep({ open }: { open: OpenDraft }): VNode {
  const { draft, review } = open;
  const rows = useMemo(
    () => joinStudents(draft.labels.students, review?.outline),
    [draft.labels, review?.outline],
  );
  const { found, field } = useSearch("Find a student", rows, searchText);
  const faulty = ["qmatrix", "labels"].find((table) => draft.files[table]?.fault);
  if (faulty) return <Unreadable open={open} table={faulty} />;
  function cell(row: Row, skill: string, place: CellPlace): VNode {
    const mastered = row.judgements.find((judgement) => judgement.skill === skill)?.mastered;
    const call = mastered === undefined ? undefined : mastered ? "mastered" : "not yet";
    const next = mastered === undefined ? true : mastered ? false : undefined;
    return (
      <button
        type="button"
        aria-label={`${nameOf(row)}, ${skill}: ${call ?? "not judged"}`}
        {...place}
        onClick={() => open.edit({ type: "label", id: row.id, skill, mastered: next })}
      >
        {call && <CallSymbol call={call} />}
      </button>
    );
  }
  const isReady = draft.qmatrix.skills.length > 0 && rows.length > 0;
  return (
    <Section
      title="Do you know already who has mastered what?"
      lead="This step is optional. Press once for mastered (✓), twice for not yet (○), and again to clear. Judge only what you know from outside this quiz."
    >
      <div class="toolbar">{isReady ? field : review && "The answers and the skills come first."}</div>
      {isReady && review && (
        <TickGrid
          label="Judgements by skill"
          rows={found}
          keyOf={({ id }) => id}
          first={{ heading: "Student", cell: studentHeading }}
          skills={draft.qmatrix.skills}
          cell={cell}
        />
      )}
    </Section>
  );
}

function studentHeading(row: Row): VNode {
  return (
    <>
      {nameOf(row)} <small>{row.group}</small>
      {row.isAbsent && (
        <small class="block">
          <Flag>not in the answers</Flag>
        </small>
      )}
    </>
  );
}

/** Every student of the answers, then those who were judged and are not among them. */
function joinStudents(labelled: readonly LabelledStudent[], outline?: Outline): Row[] {
  const { students = [], studentCount = 0 } = outline ?? {};
  const ids = new Set(students.map(({ id }) => id));
  const exact = new Map(labelled.map((student) => [student.id, student]));
  const alike = new Map(
    labelled.filter(({ id }) => !ids.has(id)).map((student) => [nameKey(student.id), student]),
  );
  const present = students.map((student) => ({
    judgements: [],
    ...student,
    ...(exact.get(student.id) ?? alike.get(nameKey(student.id))),
  }));
  const listed = new Set(present.map(({ id }) => id));
  const others = labelled.filter(({ id, judgements }) => !listed.has(id) && judgements.length > 0);
  return [
    ...present,
    ...others.map((student) => ({ ...student, isAbsent: students.length === studentCount })),
  ];
}
