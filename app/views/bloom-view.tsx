import type { ComponentChild, VNode } from "preact";
import type { BloomReply, LevelShare, TaggedQuestion } from "../../shared/kinds/bloom/schemas.ts";
import { counted } from "../../shared/tables/names.ts";
import { PictureNote, ShareBar } from "./parts/bars.tsx";
import { type Column, DataTable, numberColumn, textColumn } from "./parts/data-table.tsx";
import { Flag, Section } from "./parts/layout.tsx";
import { usePortion } from "./parts/portion.tsx";
import { useSearch } from "./parts/search.tsx";
import { capitalised, chance, number, percent } from "./words.ts";

export function BloomView({ reply: { levels, questions, mix } }: { reply: BloomReply }): VNode {
  const { found, field } = useSearch("Find a question", questions, ({ id, text }) => `${id} ${text}`);
  return (
    <>
      <Mix mix={mix} />
      <Coach questions={questions} levels={levels} />
      <Section
        title="Every question"
        lead="The marked words did most to decide the level. Only the wording is read, not what was taught. Where it says unsure, the wording cannot tell and the level is only the likeliest."
      >
        <div class="toolbar">{field}</div>
        <DataTable
          label="Questions and their levels"
          columns={questionColumns(questions, levels)}
          rows={found}
        />
      </Section>
    </>
  );
}

export function levelName(levels: readonly string[], level: number): string {
  return `${level} ${capitalised(levels[level - 1])}`;
}

function Mix({ mix }: { mix: readonly LevelShare[] }): VNode {
  const planned = mix.some(({ target }) => target !== undefined);
  const columns: Column<LevelShare>[] = [
    { heading: "Level", class: "unbroken", cell: ({ level, name }) => `${level} ${capitalised(name)}` },
    { heading: "Count", class: "number", cell: ({ count }) => number(count) },
    ...(mix.some(({ unsure }) => unsure > 0)
      ? [{ heading: "Of them unsure", class: "number", cell: ({ unsure }: LevelShare) => number(unsure) }]
      : []),
    { heading: "Share", class: "number", cell: ({ share }) => percent(share) },
    {
      heading: "Of the exam",
      class: "picture wide",
      cell: ({ share, target }) => <ShareBar share={share} target={target} />,
    },
  ];
  const blueprint: Column<LevelShare>[] = [
    { heading: "Blueprint", class: "number", cell: ({ target = 0 }) => percent(target) },
    {
      heading: "To match",
      class: "unbroken",
      cell: ({ surplus }) =>
        surplus ? (
          <Flag>
            {Math.abs(surplus)} {surplus > 0 ? "fewer" : "more"}
          </Flag>
        ) : (
          "none"
        ),
    },
  ];
  return (
    <Section
      title="The mix of levels"
      lead={planned && <PictureNote>The tick on each bar is what the blueprint asks for.</PictureNote>}
    >
      <DataTable
        label="The mix of levels"
        columns={planned ? [...columns, ...blueprint] : columns}
        rows={mix}
      />
    </Section>
  );
}

function Coach({ questions, levels }: Pick<BloomReply, "questions" | "levels">): VNode | null {
  const doubtful = questions.filter(({ flagged, unfamiliar }) => flagged || unfamiliar);
  const { shown, more } = usePortion(doubtful, 12);
  const title = "Worth rereading";
  if (doubtful.length === 0) {
    const aimed = questions.some(({ intended }) => intended !== undefined);
    return aimed ? (
      <Section title={title} lead="No question clearly reads as another level than you intended." />
    ) : null;
  }
  return (
    <Section title={title} lead={`${counted(doubtful.length, "question")} may not read as you intended.`}>
      <div class="cards roomy">
        {shown.map((question) => (
          <div class={`card group ${question.unfamiliar ? "uncertain" : "not-yet"}`}>
            <h3>
              {question.id}: {verdictOn(question, levels)}
            </h3>
            <blockquote>{markedText(question)}</blockquote>
            <p class="note">{question.advice}</p>
          </div>
        ))}
      </div>
      {more}
    </Section>
  );
}

function verdictOn(
  { unfamiliar, unsure, level, intended }: TaggedQuestion,
  levels: readonly string[],
): string {
  if (unfamiliar || intended === undefined) return "unlike anything the model has seen";
  return `meant as ${levels[intended - 1]}, reads as ${unsure ? "another level" : levels[level - 1]}`;
}

function questionColumns(
  questions: readonly TaggedQuestion[],
  levels: readonly string[],
): Column<TaggedQuestion>[] {
  const intendedColumn: Column<TaggedQuestion> = {
    heading: "Intended",
    class: "unbroken",
    sortKey: ({ intended }) => intended,
    cell: ({ intended, flagged }) => {
      if (intended === undefined) return "–";
      return flagged ? <Flag>{levelName(levels, intended)}</Flag> : levelName(levels, intended);
    },
  };
  return [
    textColumn("Id", ({ id }) => id),
    { heading: "Question", class: "prose", cell: markedText },
    {
      heading: "Reads as",
      class: "unbroken strong",
      sortKey: ({ level, unfamiliar }) => (unfamiliar ? null : level),
      cell: ({ level, unfamiliar, unsure }) =>
        unfamiliar ? (
          "? Unfamiliar"
        ) : (
          <>
            {levelName(levels, level)}
            {unsure && <small class="block"> unsure</small>}
          </>
        ),
    },
    {
      ...numberColumn<TaggedQuestion>(
        "Chance",
        ({ confidence, unfamiliar }) => (unfamiliar ? null : confidence),
        chance,
      ),
      class: "number minor",
    },
    ...(questions.some(({ intended }) => intended !== undefined) ? [intendedColumn] : []),
  ];
}

/** The question with its responsible words marked. Overlapping words run together. */
function markedText({ text, words }: TaggedQuestion): ComponentChild[] {
  const pieces: ComponentChild[] = [];
  let written = 0;
  for (const { start, end } of words.toSorted((a, b) => a.start - b.start)) {
    if (end <= written) continue;
    pieces.push(text.slice(written, start), <mark>{text.slice(Math.max(start, written), end)}</mark>);
    written = end;
  }
  return [...pieces, text.slice(written)];
}
