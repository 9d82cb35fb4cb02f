import { InputError, quoteList } from "../../../contracts/errors.ts";
import type { Session } from "../../../contracts/model.ts";
import { responsesOfMarks } from "../../../contracts/response-writer.ts";
import { RIGHT, WRONG } from "../../../contracts/responses.ts";
import { UNFIT_MODEL } from "../../../contracts/trainer.ts";
import { range } from "../../../numerics/statistics.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import { type GraphUse, runDiagnoses } from "../model/diagnosis.ts";

/** A skill that nothing tells apart leaves differences either way, which decide no call. */
const TOLERANCE = 0.05;

/**
 * Throws if the exported model thinks more of wrong answers than of right ones on some skill: on the whole exam, or
 * on that skill's items, averaged over the other items being all right and all wrong.
 */
export async function vetoReversedModel(
  session: Session,
  { itemSkills, skillCount }: QMatrix,
  skills: readonly string[],
  use: GraphUse,
): Promise<void> {
  const probes = range(skillCount).flatMap((skill) =>
    [
      [RIGHT, RIGHT],
      [WRONG, WRONG],
      [RIGHT, WRONG],
      [WRONG, RIGHT],
    ].flatMap(([own, other]) => itemSkills.map((needed) => (needed.includes(skill) ? own : other))),
  );
  const { mastery } = await runDiagnoses(
    session,
    responsesOfMarks(Int8Array.from(probes), itemSkills.length),
    skillCount,
    use,
  );
  const reversed = skills.filter((_, skill) => {
    const [allRight, allWrong, ownRight, ownWrong] = range(4).map(
      (probe) => mastery[(4 * skill + probe) * skillCount + skill],
    );
    return Math.min(allRight - allWrong, (allRight - ownWrong + ownRight - allWrong) / 2) < -TOLERANCE;
  });
  if (reversed.length === 0) return;
  throw new InputError(
    UNFIT_MODEL,
    `The model ranks wrong answers above right ones on ${quoteList(reversed)}, which no release may do. ` +
      "Check the keys and labels there. The method rasch always ranks right answers higher.",
  );
}
