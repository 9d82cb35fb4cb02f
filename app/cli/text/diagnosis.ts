import type { Reply } from "../../../shared/contracts/replier.ts";
import { type Call, callOf } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import type { MasteryReply } from "../../../shared/kinds/mastery/schemas.ts";
import { paragraphs, sheetText, textTable } from "./table.ts";

const SYMBOLS: Readonly<Record<Call, string>> = {
  mastered: "●",
  uncertain: "◐",
  "not yet": "○",
  "no evidence": "–",
};

export function diagnosisText(reply: Reply): string {
  const json = reply.json();
  if (!("skills" in json)) return sheetText(reply.sheet);
  const { skills, students } = json as MasteryReply;
  const rows = students.map(({ id, mastery, evidence }) => [
    id,
    ...mastery.map((chance, skill) => {
      const call = callOf(chance, evidence[skill]);
      return call === "no evidence" ? SYMBOLS[call] : `${SYMBOLS[call]} ${chance.toFixed(2)}`;
    }),
  ]);
  const legend = Object.entries(SYMBOLS).map(([call, symbol]) => `${symbol} ${call}`);
  return paragraphs(
    textTable(["id", ...skills], rows),
    `${legend.join("   ")}   The number is the probability of mastery.`,
  );
}
