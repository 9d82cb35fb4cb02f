import type { CourseReply } from "../../../shared/kinds/mastery/course/schemas.ts";
import { adviceOn, WhatNext, WhoMoved } from "../../views/course/advice.tsx";
import { Growth } from "../../views/course/growth.tsx";
import { withPosition } from "../../views/mastery/class-summary.ts";
import { viewText } from "./view.tsx";

/** What a course's results add to the class's grid. */
export function termText(reply: CourseReply): string {
  const advice = adviceOn(reply, reply.students.map(withPosition));
  const view = (
    <>
      <Growth term={reply} students={reply.students} />
      <WhoMoved advice={advice} />
      <WhatNext advice={advice} withNames={false} />
    </>
  );
  return viewText(view, "print");
}
