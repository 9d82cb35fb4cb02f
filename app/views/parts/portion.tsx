import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { number } from "../words.ts";
import { useMedium } from "./medium.tsx";

/** A longer list would slow the opening of a report, even where the script replaces it at once. */
const MAX_STATIC = 300;
const STEP = 500;

/** The start of a long list, and the control that shows more. Paper gets the whole list. */
export function usePortion<Entry>(
  entries: readonly Entry[],
  first: number,
): { shown: readonly Entry[]; more: VNode | null } {
  const medium = useMedium();
  const [wanted, setWanted] = useState(first);
  // Hiding a handful behind a button would save no room.
  const onScreen = entries.length <= first * 1.25 ? entries.length : wanted;
  const count = { static: MAX_STATIC, screen: onScreen, print: entries.length }[medium];
  if (count >= entries.length) return { shown: entries, more: null };
  const more = (
    <p class="more">
      Showing {number(count)} of {number(entries.length)}.{" "}
      {medium === "screen" && (
        <button type="button" onClick={() => setWanted(count + STEP)}>
          {count + STEP >= entries.length ? "Show all" : `Show ${STEP} more`}
        </button>
      )}
    </p>
  );
  return { shown: entries.slice(0, count), more };
}
