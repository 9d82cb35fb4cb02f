import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { nameKey } from "../../../shared/tables/names.ts";
import { useMedium } from "./medium.tsx";

const MIN_TO_SEARCH = 16;

// Unicode takes no stroke off a letter, and a teacher's keyboard may have none of these.
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
};

function withoutAccents(text: string): string {
  return nameKey(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[øłđıßæœ]/g, (letter) => PLAIN_LETTERS[letter]);
}

/** The rows whose name holds every typed word, and the field to type in. A short list and paper get every row. */
export function useSearch<Row>(
  label: string,
  rows: readonly Row[],
  nameOf: (row: Row) => string,
): { found: readonly Row[]; field: VNode | null } {
  const [typed, setTyped] = useState("");
  const wanted = withoutAccents(typed);
  const found = useMemo(() => {
    const words = wanted.split(" ");
    const matches = (name: string): boolean => words.every((word) => name.includes(word));
    return wanted === "" ? rows : rows.filter((row) => matches(withoutAccents(nameOf(row))));
  }, [rows, wanted]);
  if (useMedium() !== "screen" || rows.length < MIN_TO_SEARCH) return { found: rows, field: null };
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
