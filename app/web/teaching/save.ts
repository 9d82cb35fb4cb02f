import { ensureString } from "ensure-string";
import Papa from "papaparse";
import { choiceRows } from "../../../shared/kinds/topic-bank/situations.ts";
import { nameKey } from "../../../shared/tables/names.ts";
import type { Saved } from "../../drafts/draft.ts";
import { applyEdit } from "../../drafts/edits.ts";
import { fetchStored, fetchStoredFile, saveWork } from "../drafts/calls.ts";
import type { Sitting } from "./sitting.ts";

type Row = Record<string, string | number>;

export function choiceFiles({ setting, choices }: Sitting): File[] {
  return Object.entries(choiceRows(setting, choices)).map(
    ([table, rows]) => new File([Papa.unparse(rows)], `${table}.csv`),
  );
}

/** Adds the choices to those that the dataset has, in one save, which starts a run. */
export async function saveChoices(dataset: string, { setting, choices }: Sitting): Promise<Saved> {
  const stored = await fetchStored({ dataset });
  let { draft } = stored;
  for (const [table, rows] of Object.entries(choiceRows(setting, choices))) {
    const earlier = draft.files[table] && (await storedRows(dataset, draft.files[table].name));
    // A table of decisions needs both sorts.
    if (!earlier && table === "decisions" && new Set(rows.map((row) => row.continue)).size < 2) continue;
    const content = new File([joined(earlier ?? [], rows)], `${table}.csv`);
    draft = applyEdit(draft, { type: "file", table, content });
  }
  return saveWork({ dataset, stored, draft });
}

async function storedRows(dataset: string, name: string): Promise<Row[]> {
  const text = ensureString(await (await fetchStoredFile(dataset, name)).arrayBuffer());
  const { data, meta } = Papa.parse<Row>(text, {
    header: true,
    skipEmptyLines: true,
    transformHeader: nameKey,
  });
  if (meta.fields?.includes("trajectory")) return data;
  throw new Error(
    `Nothing was saved, since ${name} is not a plain CSV file to add to. Download your choices, and paste them below its rows.`,
  );
}

/** A save that is repeated replaces its own rows. Without `step`, the order of the rows says the same. */
function joined(earlier: readonly Row[], rows: readonly Row[]): string {
  const ids = new Set(rows.map(({ trajectory }) => trajectory));
  const all = [...earlier.filter(({ trajectory }) => !ids.has(trajectory)), ...rows];
  const columns = [...new Set(all.flatMap(Object.keys))].filter(
    (column) => column !== "step" || all.every((row) => "step" in row),
  );
  return Papa.unparse(all, { columns });
}
