import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useMedium } from "./medium.tsx";

const MIN_TO_SEARCH = 16;

/** The rows whose name holds what was typed, and the field to type in. A short list gets no field. */
export function useSearch<Row>(
  label: string,
  rows: readonly Row[],
  nameOf: (row: Row) => string,
): { found: readonly Row[]; field: VNode | null } {
  const [typed, setTyped] = useState("");
  const wanted = typed.trim().toLowerCase();
  const found = useMemo(
    () => rows.filter((row) => nameOf(row).toLowerCase().includes(wanted)),
    [rows, wanted],
  );
  if (useMedium() === "static" || rows.length < MIN_TO_SEARCH) return { found: rows, field: null };
  const field = (
    <div class="search">
      <span role="status">{wanted && `${found.length} found`}</span>
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </div>
  );
  return { found, field };
}
