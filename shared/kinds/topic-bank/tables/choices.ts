import { InputError } from "../../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../../contracts/files.ts";
import { isMissing } from "../../../tables/cells.ts";
import { tooLarge } from "../../../tables/limits.ts";
import { parseMark } from "../../../tables/marks.ts";
import {
  cellError,
  findColumn,
  missingId,
  readTable,
  requireColumn,
  type Table,
} from "../../../tables/table.ts";
import { MIN_TRAJECTORIES } from "../settings.ts";
import { type Decisions, MAX_DEVIATION, MIN_DEVIATION, type Trajectory } from "../trajectory.ts";
import { type Allowed, COUNT, DIFFICULTY, SHARE, valueAt } from "./values.ts";

/** Teachers' choices, grouped by trajectory so that none is split between training and scoring. */
export interface ChoicesTable<Group> {
  readonly ids: readonly string[];
  readonly groups: readonly Group[];
  readonly notices: readonly Notice[];
}

const DEVIATION: Allowed = {
  accepts: (value) => value >= MIN_DEVIATION && value <= MAX_DEVIATION,
  words: "the time taken over the normal time, minus 1: from -1 to 2 (2 for anything slower), or nothing",
  parse: parseMark,
};
const STEP: Allowed = { accepts: Number.isInteger, words: "the answer's place in its trajectory: 1, 2, 3…" };
const FLAG: Allowed = {
  accepts: (value) => value === 0 || value === 1,
  words: "1 to go on, or 0 if the topic is finished",
  parse: parseMark,
};

/** Far more than networks of this size can use, and few enough for a Lambda's memory. */
const MAX_CHOICES = 200_000;

async function readChoices(file: SourceFile, expected: readonly string[]): Promise<Table> {
  const table = await readTable(file, { expected });
  if (table.rows.length <= MAX_CHOICES) return table;
  throw tooLarge("rows", MAX_CHOICES, { file: file.name }, "Keep a part of the trajectories.");
}

export async function readTrajectories(file: SourceFile): Promise<ChoicesTable<Trajectory>> {
  const required = ["trajectory", "difficulty", "score", "next"];
  const table = await readChoices(file, [...required, "step", "deviation"]);
  const [idColumn, difficulty, score, next] = required.map((name) => requireColumn(table, name));
  const deviation = findColumn(table, "deviation");
  const trajectories = new Map<string, Trajectory>();
  for (const [id, rows] of groupRows(table, idColumn)) {
    const ordered = inStepOrder(table, rows);
    // Nothing is chosen after a topic's last answer.
    if (isMissing(table.rows[ordered[ordered.length - 1]][next])) ordered.pop();
    const trajectory = ordered.map((index) => {
      const timed = deviation !== undefined && !isMissing(table.rows[index][deviation]);
      return {
        difficulty: valueAt(table, index, difficulty, DIFFICULTY),
        score: valueAt(table, index, score, SHARE),
        deviation: timed ? valueAt(table, index, deviation, DEVIATION) : 0,
        next: valueAt(table, index, next, DIFFICULTY),
      };
    });
    if (trajectory.length > 0) trajectories.set(id, trajectory);
  }
  return enoughOf(table, trajectories);
}

export async function readDecisions(file: SourceFile): Promise<ChoicesTable<Decisions>> {
  const required = ["trajectory", "testedness", "asked", "recommended", "lowest", "highest", "continue"];
  const table = await readChoices(file, required);
  const [idColumn, testedness, asked, recommended, lowest, highest, goOn] = required.map((name) =>
    requireColumn(table, name),
  );
  const decisionAt = (index: number): Decisions[number] => {
    const decision = {
      testedness: valueAt(table, index, testedness, SHARE),
      asked: valueAt(table, index, asked, COUNT),
      recommended: valueAt(table, index, recommended, COUNT),
      lowest: valueAt(table, index, lowest, DIFFICULTY),
      highest: valueAt(table, index, highest, DIFFICULTY),
      goOn: valueAt(table, index, goOn, FLAG) === 1,
    };
    if (decision.lowest <= decision.highest) return decision;
    const problem = `${decision.lowest} is above the highest difficulty, ${decision.highest}. Swap them.`;
    throw cellError(table, index, lowest, "bad-value", problem);
  };
  const groups = new Map([...groupRows(table, idColumn)].map(([id, rows]) => [id, rows.map(decisionAt)]));
  if (new Set([...groups.values()].flat().map((decision) => decision.goOn)).size === 1) {
    const problem =
      "every row holds the same decision, so nothing can be learned. Give cases of both 1 and 0.";
    throw new InputError("one-decision", problem, { file: table.file, column: table.header[goOn] });
  }
  return enoughOf(table, groups);
}

function groupRows(table: Table, idColumn: number): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  table.rows.forEach((cells, index) => {
    if (cells[idColumn] === "") throw missingId(table, table.rowNumbers[index], idColumn);
    const rows = groups.get(cells[idColumn]) ?? [];
    groups.set(cells[idColumn], rows);
    rows.push(index);
  });
  return groups;
}

/** By the `step` column if there is one, otherwise as they stand in the file. */
function inStepOrder(table: Table, rows: number[]): number[] {
  const column = findColumn(table, "step");
  if (column === undefined) return rows;
  const byStep = new Map<number, number>();
  for (const index of rows) {
    const step = valueAt(table, index, column, STEP);
    const earlier = byStep.get(step);
    if (earlier !== undefined) {
      const problem = `step ${step} of this trajectory is also in row ${table.rowNumbers[earlier]}. Keep one of the rows.`;
      throw cellError(table, index, column, "duplicate-step", problem);
    }
    byStep.set(step, index);
  }
  return [...byStep].sort(([a], [b]) => a - b).map(([, index]) => index);
}

function enoughOf<Group>({ file, notices }: Table, groups: Map<string, Group>): ChoicesTable<Group> {
  if (groups.size >= MIN_TRAJECTORIES)
    return { ids: [...groups.keys()], groups: [...groups.values()], notices };
  const problem =
    `a network needs choices from at least ${MIN_TRAJECTORIES} trajectories, and this has ${groups.size}. ` +
    "Add more, or remove the file to train on the built-in rule.";
  throw new InputError("too-few-trajectories", problem, { file });
}
