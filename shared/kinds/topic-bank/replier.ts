import { answerMarker } from "../../adaptive-testing/answers.ts";
import { type AdaptiveTest, takeStep } from "../../adaptive-testing/step.ts";
import type { Sheet, SheetColumn } from "../../contracts/files.ts";
import type { OpenModel } from "../../contracts/model.ts";
import { remembered } from "../../contracts/remembered.ts";
import type { Replier, Reply } from "../../contracts/replier.ts";
import { detailColumns, rightOrWrong, type Students, studentRecord } from "../../contracts/responses.ts";
import { readRecorded } from "../../tables/recorded.ts";
import type { AdaptiveCard } from "./card.ts";
import { topicExaminer } from "./examiner.ts";
import { studentLevels } from "./level.ts";
import type { AdaptiveReply, Level, StudentLevels } from "./schemas.ts";

const topicTest = remembered((model: OpenModel<AdaptiveCard>): AdaptiveTest<StudentLevels> => {
  const { bank } = model.card;
  return {
    items: bank.items,
    mark: answerMarker(bank.items),
    examine: topicExaminer(model),
    result: async (id, marks) => studentLevels(bank, id, marks),
  };
});

export const topicBankReplier: Replier<AdaptiveCard> = {
  async reply({ card: { bank } }, query): Promise<Reply<AdaptiveReply>> {
    const { responses, notices, ...students } = await readRecorded(query, bank.items);
    const [{ ids }, answers] = [students, rightOrWrong(responses)];
    const width = bank.items.length;
    const studentAt = (row: number): StudentLevels =>
      studentLevels(bank, ids[row], answers.subarray(row * width, (row + 1) * width));
    return {
      sheet: levelsSheet(bank.topics, students, studentAt),
      notices,
      json: () => ({
        topics: [...bank.topics],
        students: ids.map((_, row) => ({ ...studentRecord(students, row), ...studentAt(row) })),
      }),
    };
  },

  next: (model, request) => takeStep(topicTest(model), request),
};

/** A level per topic, then the estimates behind them. A topic with no answers is left empty. */
function levelsSheet(
  topics: readonly string[],
  students: Students,
  studentAt: (row: number) => StudentLevels,
): Sheet {
  // Sheets are written row by row, so one student at a time is enough to keep.
  let held: { row: number; levels: Level[] } | undefined;
  const levelsAt = (row: number): Level[] => {
    if (held?.row !== row) {
      const student = studentAt(row);
      held = { row, levels: [...student.topics, student.overall] };
    }
    return held.levels;
  };
  const names = [...topics, "all topics"];
  const levels = names.map((name, at): SheetColumn => ({ name, cell: (row) => levelsAt(row)[at].level }));
  const estimates = names.map(
    (name, at): SheetColumn => ({
      name: `${name} estimate`,
      decimals: 2,
      cell: (row) => levelsAt(row)[at].estimate,
    }),
  );
  return {
    rowCount: students.ids.length,
    columns: [
      { name: "id", cell: (row) => students.ids[row] },
      ...levels,
      ...estimates,
      ...detailColumns(students),
    ],
  };
}
