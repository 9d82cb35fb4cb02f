import type { VNode } from "preact";
import { quoteList } from "../../../shared/contracts/errors.ts";
import type { Cell } from "../../../shared/contracts/files.ts";
import { counted } from "../../../shared/tables/names.ts";
import type { Outline, Review } from "../../drafts/review.ts";
import { type Column, DataTable } from "../../views/parts/data-table.tsx";
import { Notices, Section } from "../../views/parts/layout.tsx";
import { nameOf } from "../../views/words.ts";
import { ColumnRoles } from "../column-roles.tsx";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { Reveal } from "../reveal.tsx";
import { useRoute } from "../route.tsx";

/** What the main file was taken to say, and the means to correct which column is which. */
export function ReadingView({ open }: { open: OpenDraft }): VNode | null {
  const { review } = open;
  const { setting } = useRoute();
  if (!review || !(review.sample || review.columns.length > 0)) return null;
  const columns = review.sample?.columns.map(
    (heading, index): Column<readonly Cell[]> => ({
      heading: heading || "(untitled)",
      cell: (row) => row[index] ?? "–",
    }),
  );
  return (
    <Section title="How it was read" lead={describe(review)}>
      {columns && (
        <DataTable
          label="The start of the file"
          class="preview"
          columns={columns}
          rows={review.sample?.rows ?? []}
        />
      )}
      {!columns && review.outline && <Outlined outline={review.outline} />}
      <Notices notices={review.notices} />
      {review.settings.columns && (
        <Reveal summary="Which column is which" when={setting === "columns"}>
          <ColumnRoles
            columns={review.columns}
            chosen={open.draft.settings.columns}
            onChosen={(value) => open.edit({ type: "setting", name: "columns", value })}
          />
        </Reveal>
      )}
    </Section>
  );
}

/** Who and what was found, while there are no marks to show. */
function Outlined({ outline: { students, items } }: { outline: Outline }): VNode {
  return (
    <>
      <p>
        <strong>Students:</strong> {quoteList(students.map(nameOf))}
      </p>
      <p>
        <strong>Items:</strong> {quoteList(items.map(({ name }) => name))}
      </p>
    </>
  );
}

function describe({ outline, sample, columns }: Review): string {
  const final = columns.find(({ role }) => role === "final");
  const graded = final ? ` The final grade is in the column “${final.title}”.` : "";
  if (!outline)
    return sample
      ? `${counted(sample.rowCount, "row")}, which start like this.${graded}`
      : "It could not be read yet.";
  const size = `${counted(outline.studentCount, "student")} and ${counted(outline.items.length, "item")}.`;
  return sample
    ? `${size} These are the points of the first few; a dash is no answer.`
    : `${size} It cannot be marked yet.`;
}
