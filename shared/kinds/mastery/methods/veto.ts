import { InputError, quoteList } from "../../../contracts/errors.ts";
import { responsesOfMarks } from "../../../contracts/response-writer.ts";
import { type Responses, RIGHT, WRONG } from "../../../contracts/responses.ts";
import { UNFIT_MODEL } from "../../../contracts/trainer.ts";
import { range } from "../../../numerics/statistics.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import type { Diagnoses } from "../model/diagnosis.ts";

type Diagnose = (probes: Responses) => Promise<Diagnoses>;

/** A skill that nothing tells apart leaves differences either way, which decide no call. */
const TOLERANCE = 0.05;

/**
 * The skills on which a model thinks more of wrong answers than of right ones: on the whole exam, or on that skill's
 * items, averaged over the other items being all right and all wrong.
 */
export async function reversedSkills(
  { itemSkills, skillCount }: QMatrix,
  diagnose: Diagnose,
): Promise<number[]> {
  const probes = range(skillCount).flatMap((skill) =>
    [
      [RIGHT, RIGHT],
      [WRONG, WRONG],
      [RIGHT, WRONG],
      [WRONG, RIGHT],
    ].flatMap(([own, other]) => itemSkills.map((needed) => (needed.includes(skill) ? own : other))),
  );
  const { mastery } = await diagnose(responsesOfMarks(Int8Array.from(probes), itemSkills.length));
  return range(skillCount).filter((skill) => {
    const [allRight, allWrong, ownRight, ownWrong] = range(4).map(
      (probe) => mastery[(4 * skill + probe) * skillCount + skill],
    );
    return Math.min(allRight - allWrong, (allRight - ownWrong + ownRight - allWrong) / 2) < -TOLERANCE;
  });
}

export async function vetoReversedModel(
  qMatrix: QMatrix,
  skills: readonly string[],
  diagnose: Diagnose,
): Promise<void> {
  const reversed = (await reversedSkills(qMatrix, diagnose)).map((skill) => skills[skill]);
  if (reversed.length === 0) return;
  throw new InputError(
    UNFIT_MODEL,
    `The model ranks wrong answers above right ones on ${quoteList(reversed)}, so it is not released. ` +
      "Check the labels and the keys, or train with the default method.",
  );
}
