import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TestChange, TestView } from "../../../shared/pipeline/taking/schemas.ts";
import { nameKey } from "../../../shared/tables/names.ts";
import { type Column, DataTable, textColumn } from "../../views/parts/data-table.tsx";
import { Disclosure, Section, Spoken } from "../../views/parts/layout.tsx";
import { Typeset } from "../../views/take/typeset.tsx";
import { capitalised, nameOf } from "../../views/words.ts";
import { ClassField, entrantsIn } from "./class-field.tsx";

type Student = TestView["students"][number];
type Answer = Student["answers"][number];

interface Props {
  readonly view: TestView;
  readonly busy: boolean;
  change(request: TestChange): Promise<void>;
}

const isRight = ({ verdict }: Answer): boolean => verdict === "right" || verdict === "accepted";

export function Progress({ view, busy, change }: Props): VNode {
  const [added, setAdded] = useState("");
  function relink(student: Student): void {
    const { id, code } = student;
    if (!code) void change({ action: "link", students: [{ id }] });
    else if (confirm(`Withdraw the link of ${nameOf(student)}? The code that they have will stop working.`))
      void change({ action: "withdraw", id });
  }
  const isIn = (id: string): boolean => view.students.some((student) => student.id === id);
  useEffect(() => {
    if (entrantsIn(added).every(({ id }) => isIn(id))) setAdded("");
  }, [view.students.length]);
  const columns: Column<Student>[] = [
    textColumn("Student", nameOf),
    {
      heading: "Progress",
      class: "prose",
      sortKey: ({ state }) => state,
      cell: ({ state, answers }) =>
        answers.length > 0 ? <OwnAnswers state={state} answers={answers} /> : capitalised(state),
    },
    {
      heading: "Link",
      cell: (student) => (
        <button type="button" class="quiet" disabled={busy} onClick={() => relink(student)}>
          {student.code ? "Withdraw" : "Give a new one"} <Spoken>for {nameOf(student)}</Spoken>
        </button>
      ),
    },
  ];
  function add(event: Event): void {
    event.preventDefault();
    void change({ action: "link", students: entrantsIn(added) });
  }
  return (
    <Section title="Students">
      <DataTable label="Students" columns={columns} rows={view.students} />
      <Disclosure class="reveal" summary="Add students">
        <form class="fields" onSubmit={add}>
          <ClassField text={added} rows={3} onText={setAdded} />
          <button type="submit" disabled={busy}>
            Give them links
          </button>
        </form>
      </Disclosure>
    </Section>
  );
}

function OwnAnswers({ state, answers }: Pick<Student, "state" | "answers">): VNode {
  return (
    <Disclosure
      summary={`${capitalised(state)}: ${answers.filter(isRight).length} right of ${answers.length}`}
    >
      <ul>
        {answers.map(({ item, response, verdict }) => (
          <li>
            {item}: <strong>{response}</strong> <small>{verdict}</small>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}

type Tally = Answer & { count: number };

/** The answers that the keys reject, by question and then the commonest first. */
function rejectedAnswers({ items, students }: TestView): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const answer of students.flatMap(({ answers }) => answers)) {
    if (answer.verdict !== "wrong" && answer.verdict !== "accepted") continue;
    const key = JSON.stringify([answer.item, nameKey(answer.response), answer.verdict]);
    tallies.set(key, { ...answer, count: (tallies.get(key)?.count ?? 0) + 1 });
  }
  const place = ({ item }: Tally): number => items.findIndex(({ name }) => name === item);
  return [...tallies.values()].sort((one, other) => place(one) - place(other) || other.count - one.count);
}

export function TypedAnswers({ view, busy, change }: Props): VNode | null {
  const rows = rejectedAnswers(view);
  if (rows.length === 0) return null;
  const items = new Map(view.items.map((item) => [item.name, item]));
  const columns: Column<Tally>[] = [
    {
      heading: "Question",
      class: "prose",
      cell: ({ item }) => (
        <>
          <Typeset text={`${item}: ${items.get(item)?.text}`} />
          <small class="block">
            Key: <Typeset text={items.get(item)?.key.replace(/(?<=.)\|(?=.)/g, " | ") ?? ""} />
          </small>
        </>
      ),
    },
    { heading: "Given", cell: ({ response }) => <strong>{response}</strong> },
    { heading: "Students", cell: ({ count }) => count, sortKey: ({ count }) => count, class: "number" },
    {
      heading: "Count as right",
      cell: ({ item, response, verdict }) => (
        <button
          type="button"
          class="quiet"
          disabled={busy}
          onClick={() => change({ action: verdict === "wrong" ? "accept" : "unaccept", item, response })}
        >
          {verdict === "wrong" ? "Accept" : "Accepted. Undo"} <Spoken>{`${response} for ${item}`}</Spoken>
        </button>
      ),
    },
  ];
  return (
    <Section
      title="Answers that differ from your key"
      lead="One that you accept is right for everyone who gives it."
    >
      <DataTable label="Answers that differ from your key" columns={columns} rows={rows} />
    </Section>
  );
}
