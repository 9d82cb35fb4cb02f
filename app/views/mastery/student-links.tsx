import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { usePortion } from "../parts/portion.tsx";
import { nameOf } from "../words.ts";
import type { CalledStudent } from "./class-summary.ts";

export const EVERY_STUDENT = "every-student";

export function studentAnchor(position: number): string {
  return `student-${position + 1}`;
}

/** The student whom a fragment names, if it names one. */
export function positionOf(anchor: string): number | undefined {
  const [, digits] = /^student-([1-9]\d*)$/.exec(anchor) ?? [];
  return digits === undefined ? undefined : Number(digits) - 1;
}

/** The address's fragment. A student's report is a link, so that the browser's Back button leaves it. */
export function useAnchor(): string {
  const [anchor, setAnchor] = useState(() => globalThis.location?.hash.slice(1) ?? "");
  useEffect(() => {
    const events = new AbortController();
    // Back to an address with another query changes the fragment too, and raises no hashchange.
    for (const type of ["hashchange", "popstate"])
      addEventListener(type, () => setAnchor(location.hash.slice(1)), events);
    return () => events.abort();
  }, []);
  return anchor;
}

export function StudentLink({ student }: { student: CalledStudent }): VNode {
  return <a href={`#${studentAnchor(student.position)}`}>{nameOf(student)}</a>;
}

export function StudentList({ students }: { students: readonly CalledStudent[] }): VNode {
  const { shown, more } = usePortion(students, 30);
  return (
    <>
      <ul class="names">
        {shown.map((student) => (
          <li>
            <StudentLink student={student} />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
