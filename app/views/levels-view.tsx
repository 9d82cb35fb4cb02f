import type { VNode } from "preact";
import { outOfRangeNote } from "../../shared/kinds/topic-bank/level.ts";
import type { AdaptiveReply, Level, StudentLevels } from "../../shared/kinds/topic-bank/schemas.ts";
import { clamp } from "../../shared/numerics/statistics.ts";
import { Interval, PictureNote } from "./parts/bars.tsx";
import { type Column, DataTable, numberColumn } from "./parts/data-table.tsx";
import { Section } from "./parts/layout.tsx";
import { useSearch } from "./parts/search.tsx";
import { searchText, studentColumns } from "./parts/student-columns.ts";
import { nameOf } from "./words.ts";

const MEANING = "A level is the difficulty, from 1 to 5, at which the student has about an even chance.";

/** A class's level in each topic of an item bank. */
export function LevelsView({ reply: { topics, students } }: { reply: AdaptiveReply }): VNode {
  const { found, field } = useSearch("Find a student", students, searchText);
  const columns: Column<StudentLevels>[] = [
    ...studentColumns(students),
    ...topics.map((topic, index) =>
      numberColumn<StudentLevels>(topic, (row) => row.topics[index].level, String),
    ),
    {
      ...numberColumn<StudentLevels>("Overall", ({ overall }) => overall.level, String),
      class: "number strong",
    },
    ...(students.some(outOfRangeNote) ? [{ heading: "Note", class: "prose", cell: outOfRangeNote }] : []),
  ];
  return (
    <Section title="Students by topic" lead={`${MEANING} A dash means that no item was answered.`}>
      <div class="toolbar">{field}</div>
      <DataTable label="Students by topic" columns={columns} rows={found} />
    </Section>
  );
}

type TopicLevel = StudentLevels["topics"][number];

/** The result of one student's test. */
export function StudentLevelsView({ student }: { student: StudentLevels }): VNode {
  const columns: Column<TopicLevel>[] = [
    { heading: "Topic", cell: ({ topic }) => topic },
    { heading: "Level", class: "number strong", cell: ({ level }) => level ?? "–" },
    { heading: "1 to 5", class: "picture wide", cell: levelBar },
    { heading: "Right", class: "number", cell: ({ right, evidence }) => `${right} of ${evidence}` },
  ];
  return (
    <Section
      title={`${nameOf(student)}: level by topic`}
      lead={
        <>
          {MEANING} {outOfRangeNote(student)}{" "}
          <PictureNote>The band is one standard error either way.</PictureNote>
        </>
      }
    >
      <DataTable
        label="Level by topic"
        columns={columns}
        rows={[...student.topics, { ...student.overall, topic: "Overall" }]}
      />
    </Section>
  );
}

function levelBar({ estimate, standardError }: Level): VNode | null {
  if (estimate === null || standardError === null) return null;
  const [low, point, high] = [-1, 0, 1].map((side) => clamp((estimate + side * standardError - 1) / 4, 0, 1));
  return <Interval low={low} point={point} high={high} />;
}
