import type { VNode } from "preact";
import type { Kind } from "../../shared/pipeline/kinds.ts";
import { counted } from "../../shared/tables/names.ts";
import { BloomView } from "./bloom-view.tsx";
import { GradesView } from "./grades-view.tsx";
import { LevelsView } from "./levels-view.tsx";
import { ClassView } from "./mastery/class-view.tsx";
import { Notices } from "./parts/layout.tsx";
import type { ReplyJson } from "./reply.ts";

export const REPORT_TITLES: Readonly<Record<Kind, string>> = {
  mastery: "Class report",
  grades: "Predicted grades",
  bloom: "Bloom's levels",
  adaptive: "Levels by topic",
};

/** How much was answered, and by which model. */
export function describeReply(reply: ReplyJson): string {
  const size =
    reply.kind === "bloom"
      ? counted(reply.questions.length, "question")
      : counted(reply.students.length, "student");
  return `${size} · ${reply.release ? `release ${reply.release}, method ${reply.method}` : "the built-in model"}`;
}

export function ReplyView({ reply }: { reply: ReplyJson }): VNode {
  if (reply.kind === "mastery") return <ClassView reply={reply} />;
  return (
    <>
      <Notices notices={reply.notices} />
      {reply.kind === "grades" && <GradesView reply={reply} />}
      {reply.kind === "bloom" && <BloomView reply={reply} />}
      {reply.kind === "adaptive" && <LevelsView reply={reply} />}
    </>
  );
}
