import { describe, expect, test } from "vitest";
import { termText } from "../../app/cli/text/term.tsx";
import { readDatasetFolder } from "../../app/local/folder.ts";
import { trainOnFiles } from "../../app/local/training.ts";
import { studentFiles } from "../../app/reports/student-files.tsx";
import { movementOf } from "../../app/views/course/term.ts";
import { evidenceOf } from "../../shared/kinds/mastery/course/course.ts";
import {
  ABILITIES,
  CONTEXTS,
  fillMoves,
  itemChance,
} from "../../shared/kinds/mastery/course/model/ladder.ts";
import { Paths } from "../../shared/kinds/mastery/course/model/paths.ts";
import { scheduleOf, spansOf } from "../../shared/kinds/mastery/course/schedule.ts";
import { drawTerm } from "../../shared/kinds/mastery/simulation/term.ts";
import { sigmoid } from "../../shared/numerics/probability.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { range, sum } from "../../shared/numerics/statistics.ts";
import { deleteDataset, putFile } from "../../shared/pipeline/datasets.ts";
import { forgetStudent } from "../../shared/pipeline/forget.ts";
import { inspectDataset } from "../../shared/pipeline/inspection.ts";
import { kindsOf, missingTables } from "../../shared/pipeline/kinds.ts";
import { envelopeForKey } from "../../shared/pipeline/messages.ts";
import { ModelCache } from "../../shared/pipeline/model-cache.ts";
import { prepareSnapshot } from "../../shared/pipeline/prepare.ts";
import { resultsOf } from "../../shared/pipeline/results.ts";
import { finalStandings, summarise, USUAL_TERM } from "../bench/course-terms.ts";
import { filesOf, memoryPipeline } from "../support/pipeline.ts";
import { textFile } from "../support/public-data.ts";

const results = async ({ store }, options = {}) =>
  (await resultsOf(store, new ModelCache(store), { dataset: "term", options })).json();

describe("the model", () => {
  test("every row of a table of moves sums to 1", () => {
    const random = seededRandom("moves");
    for (const context of range(CONTEXTS)) {
      const moves = new Float64Array(36);
      fillMoves(moves, 0, 6, context, range(CONTEXTS).map(random), range(CONTEXTS).map(random));
      for (const from of range(6)) expect(sum(moves.subarray(6 * from, 6 * from + 6))).toBeCloseTo(1, 12);
    }
  });

  test("smoothing agrees with a sum over every path", () => {
    const design = { ...USUAL_TERM, studentCount: 1, skillCount: 1, quizCount: 4, itemsPerSkill: 1 };
    const { course } = drawTerm(seededRandom("paths"), design);
    const draw = {
      ...{
        start: [-0.3],
        startSlope: 1,
        spacing: 1,
        learn: [0, -1, 0.4, -2],
        learnSlope: 1,
        forget: -2,
        forgetSlope: 0.5,
        creep: 0,
        conjunction: 1,
      },
      ...{ easiness: [0, 0.5, -0.5, 0.2], logGap: [1, 0.8, 1.2, 1] },
    };
    const evidence = evidenceOf(course);
    const paths = new Paths(course, evidence, 2, [0.6]);
    expect(ABILITIES[paths.abilities[0]]).toBe(0);
    let found: number[] = [];
    paths.use(draw);
    paths.drawStudent(seededRandom(1), 0, (_, marginals) => {
      found = [...marginals];
    });
    const weights = range(16).map((path) =>
      range(4).reduce((weight, quiz) => {
        const [held, holds] = [(path >> (quiz - 1)) & 1, (path >> quiz) & 1];
        const chance = quiz === 0 ? sigmoid(-0.3) : held ? sigmoid(2) : sigmoid(draw.learn[quiz]);
        const right = itemChance(draw, quiz, holds);
        return weight * (holds ? chance : 1 - chance) * (evidence.right[quiz] ? right : 1 - right);
      }, 1),
    );
    for (const quiz of range(4))
      expect(found[2 * quiz + 1]).toBeCloseTo(
        sum(weights.filter((_, path) => (path >> quiz) & 1)) / sum(weights),
        10,
      );
  });

  test("a term's last standing is near the limit, even after a harder quiz", () => {
    const { error, limit, bias } = summarise(
      finalStandings({ studentCount: 40, quizCount: 5, harder: 1.2 }, [50]),
    );
    // One term of 240 standings, so each figure has a standard error of about 0.015.
    expect(error).toBeLessThan(limit + 0.04);
    expect(Math.abs(bias)).toBeLessThan(0.06);
  });
});

describe("the order of quizzes", () => {
  const order = async (names, table?) =>
    (await scheduleOf(names, table && textFile("quizzes.csv", table))).schedule.map(({ name }) => name);

  test("goes by numbers in names, and before comes before after", async () => {
    expect(await order(["week 10", "Week2", "week 1"])).toEqual(["week 1", "Week2", "week 10"]);
    expect(await order(["after", "before", "midway"])).toEqual(["before", "midway", "after"]);
  });

  test("goes by dates, however they are written, and a holiday is a longer span", async () => {
    const table = textFile("quizzes.csv", "quiz,date\nb,1/9/2026\na,8/9/2026\nd,15/9/2026\nc,6/10/2026");
    const { schedule } = await scheduleOf(["a", "b", "c", "d"], table);
    expect(schedule.map(({ name }) => name)).toEqual(["b", "a", "d", "c"]);
    expect(spansOf(schedule)).toEqual([1, 1, 1, 3]);
    await expect(order(["a", "b"], "quiz,date\na,2026-09-01\nb,soon")).rejects.toThrow(
      /"soon" is not a date/,
    );
    await expect(order(["a", "b"], "quiz\na\nbb")).rejects.toThrow(/lacks "b"/);
  });
});

describe("a course's files", () => {
  test("make a course only where no main table stands beside the folders", () => {
    expect(kindsOf(["qmatrix.csv", "a/responses.csv"])).toEqual(["course"]);
    expect(kindsOf(["qmatrix.csv", "responses.csv", "old/responses.csv"])).toEqual(["mastery"]);
    expect(kindsOf(["gradebook.csv", "quizzes.csv"])).toEqual(["grades"]);
    expect(missingTables(["a/qmatrix.csv", "a/responses.csv", "b/responses.csv"])).toEqual(["b/qmatrix"]);
    expect(envelopeForKey("datasets/term/week 1/responses.csv")?.queue).toBe("requests");
  });

  test.each([
    "../responses.csv",
    "a/b/responses.csv",
    "/responses.csv",
    ".a/responses.csv",
    "a\\b/responses.csv",
    "a/students.csv",
  ])("%s is not stored", async (name) => {
    const { store } = memoryPipeline();
    await expect(putFile(store, "term", textFile(name, "id,Q1\na,1"))).rejects.toThrow();
    expect(await store.list("datasets/")).toEqual([]);
  });

  test("under one Q-matrix the same name is the same item, and labels need a quiz", async () => {
    const tables = {
      qmatrix: "item,add\nQ1,1\nQ2,1\nQ3,1",
      "a/responses": "id,Q1,Q2\nx,1,0\ny,0,1",
      "b/responses": "id,Q2,Q3\nx,1,1\ny,0,0",
    };
    const prepare = (given) => prepareSnapshot({ files: filesOf(given), batches: [] });
    const { data, notices } = await prepare(tables);
    expect([data.course.quizItems, notices]).toEqual([
      [
        [0, 1],
        [1, 2],
      ],
      [],
    ]);
    await expect(prepare({ ...tables, labels: "id,add\nx,1" })).rejects.toThrow(/into that quiz's folder/);
  });

  test("the example is read without a notice", async () => {
    const { files } = await readDatasetFolder("examples/course");
    const { size, notices } = await prepareSnapshot({ files, batches: [] });
    expect([size.students, size.quizzes, size.skills, notices]).toEqual([48, 6, 5, []]);
  });
});

describe("a term in the pipeline", async () => {
  const quiz = (first, second) =>
    `item,skills\n${range(8)
      .map((item) => `Q${item + 1},${item < 4 ? first : second}`)
      .join("\n")}`;
  const marks = (rows) =>
    `id,${range(8).map((item) => `Q${item + 1}`)}\n${Object.entries(rows)
      .map(([id, text]) => `${id},${[...text].map((mark) => mark.trim())}`)
      .join("\n")}`;
  const others = { p1: "11111111", p2: "11101111", p3: "11110000", p4: "00000100", p5: "11111101" };
  const tables = {
    students: "id,name,group\nlearner,Learner,A\nstuck,Stuck,B\n0077123,Leaver,B",
    prerequisites: "skill,requires\nborrow,add",
    "week 1/qmatrix": quiz("add", "borrow"),
    "week 1/responses": marks({
      ...others,
      learner: "00000000",
      stuck: "00000000",
      "0077123": "11110000",
      away: "11111111",
    }),
    "week 2/qmatrix": quiz("Add", "borrow"),
    "week 2/responses": marks({
      ...others,
      learner: "00000000",
      stuck: "00000000",
      77123: "11110000",
      away: "        ",
    }),
    "week 2 retake/qmatrix": quiz("add", "borrow"),
    "week 2 retake/responses": marks({ "0077123": "    1111" }),
    "week 10/qmatrix": quiz("add", "round"),
    "week 10/responses": marks({
      ...others,
      learner: "11111111",
      stuck: "00000000",
      late: "11111100",
      judged: "11111100",
    }),
    "week 10/labels": "id,round\njudged,1\np1,1\np4,0",
  };
  const pipeline = memoryPipeline();
  await pipeline.train("term", tables);
  const reply = await results(pipeline, { detail: true });
  const student = (id) => reply.students.find((each) => each.id === id);

  test("follows those who learn, stay stuck, are away, join late and retake a part", () => {
    expect([reply.quizzes, reply.skills]).toEqual([
      ["week 1", "week 2", "week 2 retake", "week 10"],
      ["add", "borrow", "round"],
    ]);
    expect(student("learner").history[1][0]).toBeLessThan(0.3);
    expect(movementOf(reply, student("learner")).gained).toEqual([0]);
    expect([movementOf(reply, student("stuck")).stuck, student("stuck").next]).toEqual([[0], 0]);
    expect(student("late").status.slice(0, 2)).toEqual(["mastered", "no evidence"]);
    expect(student("away").scores[1]).toEqual([null, null, null]);
    expect(student("away").mastery[1]).toBeLessThan(student("away").history[0][1]);
    expect(student("0077123").scores.slice(1, 3)).toEqual([
      [1, 0, null],
      [null, 1, null],
    ]);
    expect(student("judged").mastery[2]).toBeGreaterThan(student("late").mastery[2] + 0.1);
    for (const { mastery } of reply.students) expect(mastery[1]).toBeLessThanOrEqual(mastery[0]);
    expect(student("p1").chances).toHaveLength(reply.items.length);
  });

  test("shows the teacher who moved, and each student only their own path", () => {
    expect(termText(reply)).toMatch(/Learner +add/);
    const { html } = [...studentFiles(reply, { date: "" })].find(({ name }) => name.startsWith("Stuck"));
    expect(html).toContain("Work next on <strong>add");
    expect(html).not.toMatch(/Learner|Leaver/);
  });

  test("takes no file that would hide its quizzes, and has nothing new to retrain on", async () => {
    await expect(putFile(pipeline.store, "term", textFile("responses.csv", "id,Q1\na,1"))).rejects.toThrow(
      /is a course/,
    );
    expect(await pipeline.retrain("term")).toEqual({});
  });

  test("forgets a student under every spelling, even the only one of a retake", async () => {
    await forgetStudent(pipeline.services, "term", "0077123");
    for (const { key } of await pipeline.store.list(""))
      expect(Buffer.from(await pipeline.store.get(key)).toString("latin1"), key).not.toMatch(/77123|Leaver/);
    const { students } = await results(pipeline);
    expect(students.map(({ id, mastery }) => [id, mastery])).toEqual(
      reply.students.filter(({ id }) => id !== "0077123").map(({ id, mastery }) => [id, mastery]),
    );
  });

  test("drops a quiz that is taken out of the folder, and is deleted whole", async () => {
    const kept = Object.entries(tables).filter(([name]) => name.startsWith("week 1/"));
    await trainOnFiles(pipeline, "term", filesOf(Object.fromEntries(kept)));
    expect((await results(pipeline)).quizzes).toEqual(["week 1"]);
    await deleteDataset(pipeline.store, "term");
    expect(await pipeline.store.list("")).toEqual([]);
  });
});

describe("two times by a classical method", () => {
  test("is refused for another number of quizzes", async () => {
    const files = filesOf(
      { qmatrix: "item,add\nQ1,1", "a/responses": "id,Q1\nx,1\ny,0" },
      { methods: ["dina"] },
    );
    await expect(prepareSnapshot({ files, batches: [] })).rejects.toThrow(/exactly two quizzes/);
  });

  test("counts the transitions of a class whose answers leave no doubt", async () => {
    const sheet = (holds) =>
      `id,Q1,Q2,Q3\n${range(40)
        .map((row) => `s${row},${range(3).map(() => Number(holds(row)))}`)
        .join("\n")}`;
    const tables = {
      qmatrix: "item,add\nQ1,1\nQ2,1\nQ3,1",
      "before/responses": sheet((row) => row < 10),
      "after/responses": sheet((row) => row >= 2 && row < 25),
    };
    const pipeline = memoryPipeline();
    await pipeline.train("term", tables, { methods: ["dina"] });
    const { mastered, gain, loss } = (await inspectDataset(pipeline.store, "term")).release.checks
      .transitions[1];
    expect([mastered.value, gain.value, loss.value]).toEqual([0.575, 0.5, 0.2]);
    // 15 of 30: the binomial interval is 0.5 ± 0.18.
    expect(gain.high - gain.low).toBeCloseTo(0.36, 1);
    expect(
      (await results(pipeline)).students
        .find(({ id }) => id === "s12")
        .history.flat()
        .map(Math.round),
    ).toEqual([0, 1]);
  });
});
