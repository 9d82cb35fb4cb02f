import type { Reply } from "../../../shared/contracts/replier.ts";
import type { GradesReply } from "../../../shared/kinds/grades/schemas.ts";
import type { CourseReply } from "../../../shared/kinds/mastery/course/schemas.ts";
import type { Call } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import type { MasteryReply } from "../../../shared/kinds/mastery/schemas.ts";
import { shownMastery } from "../../views/words.ts";
import { paragraphs, sheetText, textTable } from "./table.ts";

const SYMBOLS: Readonly<Record<Call, string>> = {
  mastered: "●",
  uncertain: "◐",
  "not yet": "○",
  "no evidence": "–",
};

/** A reply about students of any kind, for a terminal. */
export async function studentsText(reply: Reply): Promise<string> {
  const json = reply.json();
  if ("scale" in json) {
    const [{ GradesView }, { viewText }] = await Promise.all([
      import("../../views/grades-view.tsx"),
      import("./view.tsx"),
    ]);
    return viewText(<GradesView reply={json as GradesReply} />, "print");
  }
  if (!("skills" in json)) return sheetText(reply.sheet);
  const { skills, students } = json as MasteryReply;
  const course = "quizzes" in json ? (json as object as CourseReply) : undefined;
  const details = (["name", "group", "batch"] as const).filter((detail) =>
    students.some((student) => student[detail]),
  );
  const rows = students.map(({ id, mastery, status, ...student }, row) => [
    id,
    ...details.map((detail) => student[detail] ?? null),
    ...mastery.map((chance, skill) => {
      const call = status[skill];
      return call === "no evidence" ? SYMBOLS[call] : `${SYMBOLS[call]} ${shownMastery(chance).toFixed(2)}`;
    }),
    ...(course ? [skills[course.students[row].next ?? -1] ?? null] : []),
  ]);
  const legend = Object.entries(SYMBOLS).map(([call, symbol]) => `${symbol} ${call}`);
  return paragraphs(
    textTable(["id", ...details, ...skills, ...(course ? ["next"] : [])], rows),
    `${legend.join("   ")}   The number is the probability of mastery.`,
    course && (await import("./term.tsx")).termText(course),
  );
}
