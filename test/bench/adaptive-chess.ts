import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { answerMarker } from "../../shared/adaptive-testing/answers.ts";
import { continueTest } from "../../shared/adaptive-testing/replay.ts";
import { topicExaminer } from "../../shared/kinds/topic-bank/examiner.ts";
import { studentLevels } from "../../shared/kinds/topic-bank/level.ts";
import { readBank } from "../../shared/kinds/topic-bank/tables/bank.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { correlation, mean } from "../../shared/numerics/statistics.ts";
import { fitBank, prepareBank } from "../topic-bank/models.ts";
import { levelsOf } from "./adaptive-levels.ts";
import { quantile } from "./harness.ts";

/** The Amsterdam Chess Test (van der Maas & Wagenmakers 2005), without players who answered nothing. */
export function readChess(folder) {
  const rowsOf = (table) =>
    Papa.parse(readFileSync(join(folder, `chess.${table}.csv`), "utf8"), {
      header: true,
      dynamicTyping: true,
      skipEmptyLines: true,
    }).data;
  const answered = rowsOf("responses").filter(({ score }) => score !== null);
  const players = rowsOf("students").map(({ student, elo_standardised: elo }) => ({
    elo,
    answers: answered.filter((answer) => answer.student === student),
  }));
  return { items: rowsOf("items"), players: players.filter(({ answers }) => answers.length > 0) };
}

/** Difficulty is the fifth in which an item's share of right answers falls, and its normal time the median. */
function bankFrom(items, players) {
  const answers = players.flatMap((player) => player.answers);
  const measured = items.map(({ item, topic }) => {
    const own = answers.filter((answer) => answer.item === item);
    return {
      item,
      topic,
      right: mean(own.map(({ score }) => score)),
      seconds: quantile(
        own.map(({ seconds }) => seconds),
        0.5,
      ),
    };
  });
  const rows = measured
    .sort((a, b) => b.right - a.right)
    .map((row, rank) => ({ ...row, difficulty: 1 + Math.floor((5 * rank) / items.length) }));
  return {
    name: "bank.csv",
    bytes: Buffer.from(Papa.unparse(rows, { columns: ["item", "topic", "difficulty", "seconds"] })),
  };
}

/** Half of the players with their levels in the whole test, on a bank made from the other half. */
export async function chessClass({ items, players }, seed) {
  const training = shuffle(seededRandom(seed, "chess"), [...players]);
  const heldOut = training.splice(players.length / 2);
  const read = await readBank(bankFrom(items, training));
  const bank = { ...read, related: read.topics.map(() => []) };
  const records = heldOut.map(({ answers }) => answers).map(answerMarker(bank.items));
  return { bank, students: records.map((record) => ({ record, levels: levelsOf(bank, record) })) };
}

/** Correlations with Elo among half of the players, on a bank made from the other half. */
export async function chessSplit({ items, players }, seed) {
  const random = seededRandom(seed, "chess");
  const training = shuffle(random, [...players]);
  const heldOut = training.splice(players.length / 2);
  const { data } = await prepareBank({ bank: bankFrom(items, training) }, { seed });
  const examine = topicExaminer(await fitBank(data, "feed-forward"));
  const mark = answerMarker(data.bank.items);
  const half = items.length / 2;
  const tests = { whole: [], adaptive: [], untimed: [], random: [], stopping: [] };
  for (const { answers } of heldOut) {
    const record = mark(answers);
    const untimed = record.map(({ item, mark }) => ({ item, mark }));
    tests.whole.push(record);
    tests.adaptive.push(await continueTest(examine, record, [], random, half));
    tests.untimed.push(await continueTest(examine, untimed, [], random, half));
    tests.random.push(shuffle(random, [...record]).slice(0, half));
    tests.stopping.push(await continueTest(examine, record, [], random));
  }
  const estimate = (asked) => studentLevels(data.bank, "", asked).overall.estimate;
  const summary = (given) => ({
    items: mean(given.map(({ length }) => length)),
    elo: correlation(
      given.map(estimate),
      heldOut.map(({ elo }) => elo),
    ),
  });
  return Object.fromEntries(Object.entries(tests).map(([name, given]) => [name, summary(given)]));
}
