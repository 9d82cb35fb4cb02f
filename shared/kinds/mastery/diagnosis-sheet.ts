import { factorColumn, type Sheet } from "../../contracts/files.ts";
import { detailColumns, idColumn } from "../../contracts/responses.ts";
import { range } from "../../numerics/statistics.ts";
import type { ClassMastery } from "./class-diagnosis.ts";
import { CALLS, callLevel } from "./model/diagnosis.ts";

const DECIMALS = 4;
const STEPS = 10 ** DECIMALS;
const PROBABILITIES = [...range(STEPS + 1).map((step) => step / STEPS), null];
const EMPTY = STEPS + 1;

/** A probability is left empty where there is no evidence, so that nobody takes it for a finding. */
export function diagnosisSheet(diagnosis: ClassMastery): Sheet {
  const { ids, card, columns, mastery, evidence } = diagnosis;
  const width = card.skills.length;
  const probabilities = columns.map((column, skill) =>
    factorColumn(
      { name: card.allSkills[skill], decimals: DECIMALS },
      {
        levels: PROBABILITIES,
        levelAt: (row) =>
          column < 0 || evidence(row, column) === 0
            ? EMPTY
            : (mastery[row * width + column] * STEPS + 0.5) | 0,
      },
    ),
  );
  const calls = columns.map((column, skill) =>
    factorColumn(
      { name: `${card.allSkills[skill]} status` },
      {
        levels: CALLS,
        levelAt: (row) =>
          column < 0 ? callLevel(0, 0) : callLevel(mastery[row * width + column], evidence(row, column)),
      },
    ),
  );
  return {
    rowCount: ids.length,
    columns: [idColumn(diagnosis), ...probabilities, ...calls, ...detailColumns(diagnosis)],
  };
}
