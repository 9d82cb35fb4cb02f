import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { replay } from "../../shared/adaptive-testing/replay.ts";
import { topicReplay } from "../../shared/kinds/topic-bank/replay.ts";
import { topicBankReplier } from "../../shared/kinds/topic-bank/replier.ts";
import { adaptiveReplySchema } from "../../shared/kinds/topic-bank/schemas.ts";
import { testedness } from "../../shared/kinds/topic-bank/trajectory.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { mean, range, sum } from "../../shared/numerics/statistics.ts";
import { csvBytes, csvFileChunks } from "../../shared/tables/write.ts";
import { always, takeTest } from "../adaptive-testing/taker.ts";
import { textFile } from "../support/public-data.ts";
import { exampleTables, fitBank, prepareBank } from "./models.ts";

const example = await fitBank((await prepareBank(exampleTables())).data, "feed-forward");

const take = (model, answer, seed?) =>
  takeTest((request) => topicBankReplier.next(model, request), answer, seed);
const itemNamed = (name) => example.card.bank.items.find((item) => item.name === name);
const difficultiesOf = (asked) =>
  asked
    .map(itemNamed)
    .filter(({ topic }) => topic === 0)
    .map(({ difficulty }) => difficulty);

/** The same networks over other items, given as [topic, difficulty]. */
function withBank(shapes, settings = {}) {
  const used = [...new Set(shapes.map(([topic]) => topic))];
  const items = shapes.map(([topic, difficulty], item) => ({
    name: `I${item}`,
    topic: used.indexOf(topic),
    difficulty,
    key: "secret",
  }));
  const bank = { items, topics: used.map((topic) => `T${topic}`), related: used.map(() => []) };
  return { ...example, card: { ...example.card, bank, settings } };
}

describe("an adaptive test on a topic bank", () => {
  it.each([
    [1, [3, 4, 5, 5], 5],
    [0, [3, 2, 1, 1], 1],
  ])("leads a student who always scores %i through %j to level %i", async (score, difficulties, level) => {
    const { asked, reason, result } = await take(example, always(score));
    expect([reason, difficultiesOf(asked)]).toEqual(["topics-finished", difficulties]);
    expect(result.topics.map((topic) => topic.level)).toEqual([level, level, level, level]);
  });

  it("scores responses against the keys, and does not raise the difficulty after a laboured answer", async () => {
    const { asked, result } = await take(example, ({ item }) => ({
      response: itemNamed(item).key,
      seconds: 3 * itemNamed(item).seconds,
    }));
    expect(difficultiesOf(asked).slice(0, 3)).toEqual([3, 3, 3]);
    expect(result.overall.right).toBe(asked.length);
  });

  it("ends on any bank, repeats no item, shows no key and gives what diagnose gives", async () => {
    const shapes = fc.array(fc.tuple(fc.nat(6), fc.integer({ min: 1, max: 5 })), {
      minLength: 1,
      maxLength: 60,
      size: "max",
    });
    const scores = fc.array(fc.constantFrom(0, 1, null), { minLength: 1 });
    const property = fc.asyncProperty(
      shapes,
      scores,
      fc.integer({ min: 1, max: 80 }),
      async (bank, given, mostItems) => {
        const model = withBank(bank, { mostItems });
        const { asked, answers, reason, result, steps } = await take(model, (_, n) => ({
          score: given[n % given.length],
        }));
        expect(new Set(asked).size).toBe(asked.length);
        expect(asked.length).toBeLessThanOrEqual(mostItems);
        if (reason === "most-items") expect(asked.length).toBe(mostItems);
        expect(JSON.stringify(steps)).not.toContain("secret");
        const students = [
          { id: "student", answers: Object.fromEntries(answers.map(({ item, score }) => [item, score])) },
        ];
        const reply = adaptiveReplySchema.parse(
          (await topicBankReplier.reply(model, { json: { students } })).json(),
        );
        // In a class's answers, whoever skipped everything was absent.
        if (answers.every(({ score }) => score === null)) expect(reply.students[0].overall.level).toBeNull();
        else expect(result).toEqual(reply.students[0]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it("takes the nearest difficulty left, and stops when the bank runs out", async () => {
    const { asked, reason } = await take(
      withBank([
        [0, 1],
        [0, 5],
        [0, 3],
      ]),
      always(1),
    );
    expect([asked, reason]).toEqual([["I2", "I1", "I0"], "bank-exhausted"]);
  });

  it("gives a skip what it gives a wrong answer, and keeps the overall level among the topics'", async () => {
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(1, 1, 0, null), { minLength: 1 }),
      async (given) => {
        const { result } = await take(example, (_, n) => ({ score: given[n % given.length] }));
        expect(result).toEqual(
          (await take(example, (_, n) => ({ score: given[n % given.length] ?? 0 }))).result,
        );
        const estimates = result.topics.map(({ estimate }) => estimate);
        expect(result.overall.estimate).toBeLessThanOrEqual(Math.max(...estimates));
        expect(result.overall.estimate).toBeGreaterThanOrEqual(Math.min(...estimates));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it("says when the bank is too easy or too hard", async () => {
    const verdicts = [];
    for (const score of [() => 1, () => 0, (n) => (n >> 2) % 2]) {
      verdicts.push((await take(example, (_, n) => ({ score: score(n) }))).result.overall.bank);
    }
    expect(verdicts).toEqual(["too easy", "too hard", undefined]);
    const easy = withBank(range(8).map((item) => [0, 1 + (item % 2)]));
    expect((await take(easy, always(1))).result.topics[0].bank).toBe("too easy");
  });

  it("gives an item's options with its step", async () => {
    const model = withBank([[0, 3]]);
    const options = [
      { label: "A", text: "yes" },
      { label: "B", text: "no" },
    ];
    Object.assign(model.card.bank.items[0], { options });
    expect(await topicBankReplier.next(model, { answers: [] })).toEqual({
      done: false,
      item: "I0",
      options,
      keyed: true,
    });
  });

  it("lets answers on a related topic finish a topic", async () => {
    const model = withBank(
      [0, 1].flatMap((topic) => [3, 4, 5, 5, 5].map((difficulty) => [topic, difficulty])),
    );
    model.card.bank.related = [[{ topic: 1, relatedness: 1 }], [{ topic: 0, relatedness: 1 }]];
    // The first topic's own last answer came while the second still stood at 0.
    const answers = [0, 1, 2, 3, 5, 6, 7, 8].map((item) => ({ item: `I${item}`, score: 1 }));
    expect(await topicBankReplier.next(model, { answers })).toMatchObject({ reason: "topics-finished" });
  });

  it("gives no level to a student who skips everything, if skips are no evidence", async () => {
    const lenient = { ...example, card: { ...example.card, settings: { unanswered: "no-evidence" } } };
    const { asked, result } = await take(lenient, always(null));
    expect(asked).toHaveLength(40);
    expect(result.overall).toEqual({
      level: null,
      estimate: null,
      standardError: null,
      evidence: 0,
      right: 0,
    });
  });

  it("gives each seed its own items, repeatably", async () => {
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => take(example, always(1), seed)));
    expect(first.asked).toEqual(again.asked);
    expect(first.asked).not.toEqual(other.asked);
  });

  it("weighs related topics into testedness as the paper's equation does", () => {
    const related = [
      { topic: 1, relatedness: 0.5 },
      { topic: 2, relatedness: 0.25 },
    ];
    expect(testedness(1, related, [1, 0.4, 0])).toBeCloseTo((1 + 0.5 * 0.4) / 1.75, 12);
  });
});

describe("levels from recorded answers", () => {
  it("equal the posterior by direct integration, and are empty without evidence", async () => {
    const file = textFile("class.csv", "id,F01,F07,F13,E04\nS001,1,1,0,\nS002,,,,0");
    const lenient = { ...example, card: { ...example.card, settings: { unanswered: "no-evidence" } } };
    const answer = await topicBankReplier.reply(lenient, { file });
    const chance = (gap) => 1 / (1 + Math.exp(-gap));
    const levels = range(3000).map((step) => step / 100 - 12);
    const weights = levels.map(
      (x) => Math.exp(-((x - 3) ** 2) / 4.5) * chance(x - 1) * chance(x - 3) * chance(5 - x),
    );
    const expected = sum(levels.map((level, step) => level * weights[step])) / sum(weights);
    expect(answer.json().students[0].topics[0].estimate).toBeCloseTo(expected, 1.8);
    const lines = Buffer.from(csvBytes(answer.sheet)).toString().trim().split(/\r?\n/);
    expect(lines[0]).toMatch(/id,Fractions,Percentages,Ratios,Equations,all topics,Fractions estimate/);
    expect(lines.slice(1)).toEqual([
      expect.stringMatching(/^S001,4,,,,4,3\.\d+,,,,/),
      expect.stringMatching(/^S002,,,,2,2,/),
    ]);
  });

  const place = async (rows, items = example.card.bank.items) => {
    const lines = rows.map((cell, row) => [`S${row}`, ...items.map(cell)].join());
    const file = textFile("class.csv", [["id", ...items.map(({ name }) => name)], ...lines].join("\n"));
    const { json, notices } = await topicBankReplier.reply(
      { card: { ...example.card, bank: { ...example.card.bank, items } } },
      { file },
    );
    return { overall: json().students.map(({ overall }) => overall), codes: notices.map(({ code }) => code) };
  };

  it("count a blank as wrong, alone or in a class, unless the student was absent", async () => {
    const easyOnly =
      (rest) =>
      ({ difficulty }) =>
        difficulty < 3 ? 1 : rest;
    const { overall } = await place([easyOnly(""), easyOnly(0), () => ""]);
    expect(overall).toEqual([overall[1], overall[1], expect.objectContaining({ level: null })]);
    expect(await place([easyOnly("")])).toEqual({ overall: [overall[1]], codes: ["unanswered-wrong"] });
  });

  it("take blanks as not shown where students had different items", async () => {
    const { overall, codes } = await place(range(3).map((form) => (_, item) => (item % 3 === form ? 1 : "")));
    expect([overall.map(({ evidence }) => evidence), codes]).toEqual([
      [20, 20, 20],
      ["unanswered-not-shown"],
    ]);
  });

  it("do not take points out of 2 for typed answers", async () => {
    const marks = [() => 2, () => 1, ({ difficulty }) => (difficulty < 3 ? 2 : 0)];
    await expect(place(marks)).rejects.toThrow('"points" column');
    const items = example.card.bank.items.map((item) => ({ ...item, points: 2 }));
    expect((await place(marks, items)).overall.map(({ level }) => level)).toEqual([5, 3, 2]);
  });

  it("come closer to the whole test's in adaptive order than in random order", async () => {
    const random = seededRandom("takers");
    const records = range(150).map((student) =>
      example.card.bank.items.map(({ difficulty }, item) => ({
        item,
        mark: random() < 1 / (1 + Math.exp(1.7 * (difficulty - student / 25))) ? 1 : -1,
      })),
    );
    const { lengths } = await replay(topicReplay(example, records), { seed: 1, longest: 16 });
    expect(
      mean(lengths.slice(8).map(({ adaptive, random }) => adaptive.levels - random.levels)),
    ).toBeGreaterThan(0.05);
  });
});

it("is written to a file in one pass over the students", async () => {
  const { sheet } = await topicBankReplier.reply(example, {
    file: textFile("class.csv", "id,F01\na,1\nb,0\n"),
  });
  const rows = [];
  const columns = sheet.columns.slice(1).map((column) => ({
    ...column,
    cell(row) {
      rows.push(row);
      return column.cell(row);
    },
  }));
  Array.from(csvFileChunks({ ...sheet, columns }));
  expect(rows).toEqual([0, 1].flatMap((row) => columns.map(() => row)));
});
