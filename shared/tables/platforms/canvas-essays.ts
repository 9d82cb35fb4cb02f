import { quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { type Cells, cellAt, parseNumber } from "../cells.ts";
import { counted } from "../names.ts";
import type { Rows } from "../rows.ts";
import type { Export, Question } from "./questions.ts";

/**
 * Classic Quizzes gives an essay 0 until it is marked, and counts it as correct whatever it earns. So a question on
 * which nobody has points, and which no row counts as incorrect, awaits its marks. `counts` is the column of correct
 * answers, which that of incorrect ones follows.
 */
export function unmarkedEssays(
  { file, sample }: Rows,
  questions: readonly Question[],
  counts: number,
): Pick<Export, "awaitsMark" | "notices"> {
  const numberIn = (cells: Cells, column: number): number => parseNumber(cellAt(cells, column)) ?? Number.NaN;
  const zerosIn = (cells: Cells, some: readonly Question[]): number =>
    some.filter(({ mark }) => numberIn(cells, mark) === 0).length;
  const hasEarned = (cells: Cells, { mark }: Question): boolean => numberIn(cells, mark) > 0;
  const earning = questions.filter((question) => sample.some((cells) => hasEarned(cells, question)));
  const unearned = questions.filter(
    (question) => !earning.includes(question) && sample.some((cells) => zerosIn(cells, [question]) > 0),
  );
  const areUnmarked = sample.every(
    (cells) =>
      numberIn(cells, counts + 1) <= zerosIn(cells, earning) &&
      numberIn(cells, counts) >=
        earning.filter((one) => hasEarned(cells, one)).length + zerosIn(cells, unearned),
  );
  const unmarked = new Set(areUnmarked ? unearned.map(({ mark }) => mark) : []);
  const doubted = sample.filter((cells) => {
    const answered = questions.filter(
      ({ mark, column }) => !unmarked.has(mark) && cellAt(cells, column) !== "",
    );
    return zerosIn(cells, answered) > numberIn(cells, counts + 1);
  });
  const notices: Notice[] = [];
  if (unmarked.size > 0) {
    const message = `${file}: nobody's answer to ${quoteList(unearned.map(({ name }) => name))} has been marked, so these gave no evidence. Export the file again after marking.`;
    notices.push({ code: "unmarked-answers", message });
  }
  if (doubted.length > 0) {
    const message = `${file}: 0 points on an essay or an upload were read as wrong, for ${counted(doubted.length, "student")}. Canvas also writes 0 for work that is not marked yet, so mark it all before you export.`;
    notices.push({ code: "unmarked-as-wrong", message });
  }
  return { awaitsMark: (_, { mark }) => unmarked.has(mark), notices };
}
