import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Column } from "../parts/data-table.tsx";

/** By id. The checks are stored without names, so only a caller who has the results can give them. */
export const StudentNames = createContext<ReadonlyMap<string, string | undefined>>(new Map());

export function StudentName({ id }: { id: string }): VNode {
  const name = useContext(StudentNames).get(id) ?? id;
  return (
    <>
      {name}
      {name !== id && <small> {id}</small>}
    </>
  );
}

export const STUDENT_COLUMN: Column<{ readonly id: string }> = {
  heading: "Student",
  cell: ({ id }) => <StudentName id={id} />,
};
