import { describe, expect, it } from "vitest";
import { train } from "../../app/library.ts";
import { datasetSheets } from "../../shared/kinds/mastery/data/sheets.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import { codes, refusal } from "../tables/support.ts";

const { exam } = drawClassroom(seededRandom(5), {
  qMatrix: { skillCount: 2, itemSkills: [[0], [0], [0], [1], [1], [1], [0, 1], [0, 1]] },
  rule: "dina",
  slipAndGuess: [0.1, 0.15],
  correlation: 0.3,
  studentCount: 40,
  labelled: 9,
});

/** Tables as rows of cells: items Q1 to Q8, skills skill1 and skill2, students S001 to S040. */
const BASE = Object.fromEntries(
  Object.entries(datasetSheets(exam)).map(([table, sheet]) => [
    table,
    Buffer.from(csvBytes(sheet))
      .toString()
      .trim()
      .split("\n")
      .map((line) => line.split(",")),
  ]),
);

const text = (rows) => rows.map((cells) => cells.join()).join("\n");
const withColumn = (rows, title, cell) => rows.map((cells, row) => [...cells, row === 0 ? title : cell]);
const onlyColumns = (rows, count) => rows.map((cells) => cells.slice(0, count));
const shuffled = ([header, ...rows]) =>
  [header, ...rows.toReversed()].map(([first, ...rest]) => [first, ...rest.toReversed()]);
const silentStudent = (id) => [id, ...Array(8).fill("")];

function trainOn(changes, method) {
  const tables = Object.entries({ ...BASE, ...changes }).flatMap(([table, rows]) =>
    rows ? [[table, text(rows)]] : [],
  );
  return train(Object.fromEntries(tables), method ? { methods: [method] } : {});
}

/** Trains, diagnoses the same students, and checks that every number is a probability. */
async function journey(changes, method) {
  const model = await trainOn(changes, method);
  const diagnosis = await model.diagnose(text(changes.responses ?? BASE.responses));
  for (const value of diagnosis.students.flatMap(({ mastery, confidence }) => [...mastery, confidence])) {
    expect(value).toBeGreaterThanOrEqual(0);
    expect(value).toBeLessThanOrEqual(1);
  }
  const said = (code) => model.release.notices.find((notice) => notice.code === code)?.message;
  return { model, said, ...diagnosis };
}

describe.each(["bayes", "gdina", "sdcm-da-nn", "sdcm-da-svm"])("with %s", (method) => {
  let plain;
  const usual = () => {
    plain ??= journey({}, method);
    return plain;
  };

  it("carries on past items that everyone got right or wrong, and names them", async () => {
    const qmatrix = [...BASE.qmatrix, ["easy", 1, 0], ["hard", 0, 1]];
    const responses = withColumn(withColumn(BASE.responses, "easy", 1), "hard", 0);
    const { said, students } = await journey({ qmatrix, responses }, method);
    expect([said("items-all-right"), said("items-all-wrong")]).toEqual([
      expect.stringContaining("easy"),
      expect.stringContaining("hard"),
    ]);
    const before = (await usual()).students.flatMap(({ profile }) => profile);
    const agreeing = students.flatMap(({ profile }) => profile).filter((call, at) => call === before[at]);
    expect(agreeing.length / before.length).toBeGreaterThan(0.85);
  });

  it("keeps a student with no answers, labelled or not, and changes no other number", async () => {
    const responses = BASE.responses.toSpliced(1, 0, silentStudent("A1"), silentStudent("A2"));
    const labels = [...BASE.labels, ["A1", 1, 1], ["stranger", 0, 0]];
    const { said, students } = await journey({ responses, labels }, method);
    expect(students.slice(0, 2)).toMatchObject([
      { id: "A1", evidence: [0, 0] },
      { id: "A2", evidence: [0, 0] },
    ]);
    expect(students.slice(2)).toEqual((await usual()).students);
    expect(said("labels-without-answers")).toContain("A1");
    expect(said("unknown-students")).toContain("stranger");
  });

  it("names idle items and an unmeasured skill, and claims nothing about them", async () => {
    const qmatrix = withColumn(
      [...BASE.qmatrix, ["blank", 1, 0], ["absent", 0, 1], ["free", 0, 0]],
      "idle",
      0,
    );
    const responses = withColumn(withColumn(BASE.responses, "blank", ""), "free", 1);
    const { said, students, skills } = await journey(
      { qmatrix, responses, labels: withColumn(BASE.labels, "idle", 1) },
      method,
    );
    expect(said("items-not-given")).toContain('"blank", "absent"');
    expect(said("items-without-skills")).toContain("free");
    expect(said("skills-not-measured")).toContain("idle");
    expect(skills).toEqual(["skill1", "skill2", "idle"]);
    expect(students.map(({ evidence }) => evidence)).toEqual(students.map(() => [5, 5, 0]));
    expect(students.map(({ mastery }) => mastery.slice(0, 2))).toEqual(
      (await usual()).students.map(({ mastery }) => mastery),
    );
  });

  it("gives the same numbers when every file has its rows and columns in another order", async () => {
    const qmatrix = [BASE.qmatrix[0], ...BASE.qmatrix.slice(1).reverse()];
    const { students } = await journey(
      { qmatrix, responses: shuffled(BASE.responses), labels: shuffled(BASE.labels) },
      method,
    );
    expect(students.toReversed()).toEqual((await usual()).students);
  });
});

describe("the least that can be diagnosed, with the default methods", () => {
  const meanMastery = (students) =>
    students.reduce((sum, { mastery }) => sum + mastery[0], 0) / students.length;
  /** Students who got the first item right must come out above those who did not. */
  function expectFirstItemToCount(students) {
    const [right, wrong] = ["1", "0"].map((mark) =>
      students.filter((_, row) => BASE.responses[row + 1][1] === mark),
    );
    expect(meanMastery(right)).toBeGreaterThan(meanMastery(wrong) + 0.2);
  }

  it("is one skill", async () => {
    const changes = {
      qmatrix: onlyColumns(BASE.qmatrix.slice(0, 4), 2),
      responses: onlyColumns(BASE.responses, 4),
    };
    expectFirstItemToCount((await journey({ ...changes, labels: onlyColumns(BASE.labels, 2) })).students);
  });

  it("is one item", async () => {
    const changes = {
      qmatrix: onlyColumns(BASE.qmatrix.slice(0, 2), 2),
      responses: onlyColumns(BASE.responses, 2),
    };
    expectFirstItemToCount((await journey({ ...changes, labels: undefined })).students);
  });

  it("is one student", async () => {
    const responses = [BASE.responses[0], ["only", 1, 1, 1, 0, 0, 0, 0, 0]];
    expect((await journey({ responses, labels: undefined })).students).toMatchObject([
      { id: "only", profile: [1, 0] },
    ]);
  });

  it.each([0, 1])("is a class whose twelve labels all say %i", async (label) => {
    const labels = BASE.responses
      .slice(0, 13)
      .map(([id], row) => (row === 0 ? BASE.labels[0] : [id, label, label]));
    const { said, model } = await journey({ labels });
    expect(said("labels-all-alike")).toContain("skill1");
    const { students } = await model.diagnose(
      text([BASE.responses[0], ["top", ...Array(8).fill(1)], ["bottom", ...Array(8).fill(0)]]),
    );
    expect(students[0].mastery[0]).toBeGreaterThan(students[1].mastery[0]);
  });
});

describe("a batch", () => {
  let trained;
  const diagnose = async (rows) => {
    trained ??= trainOn({}, "gdina");
    return (await trained).diagnose(text(rows));
  };

  it("may have its items in another order", async () => {
    expect((await diagnose(shuffled(BASE.responses))).students.toReversed()).toEqual(
      (await diagnose(BASE.responses)).students,
    );
  });

  it("may lack items, which is the same as nobody answering them", async () => {
    const lacking = await diagnose(onlyColumns(BASE.responses, 4));
    const emptied = BASE.responses.map((cells, row) =>
      cells.map((cell, column) => (row > 0 && column >= 4 ? "" : cell)),
    );
    expect(lacking.students).toEqual((await diagnose(emptied)).students);
    expect([lacking.students[0].evidence, codes(lacking)]).toEqual([[3, 0], ["missing-items"]]);
  });

  const edited = (row, change) => BASE.responses.with(row, change(BASE.responses[row]));

  it.each([
    ["an unknown item", withColumn(BASE.responses, "Q9", 1), { code: "unknown-item", row: 1, column: "Q9" }],
    [
      "a repeated id",
      [...BASE.responses, BASE.responses[3]],
      { code: "duplicate-id", row: 42, column: "id" },
    ],
    [
      "a repeated title",
      withColumn(BASE.responses, "q2", 1),
      { code: "duplicate-column", row: 1, column: "q2" },
    ],
    ["a long row", edited(4, (cells) => [...cells, 1]), { code: "ragged-row", row: 5 }],
    ["a short row", edited(4, (cells) => cells.slice(0, -1)), { code: "ragged-row", row: 5 }],
    [
      "a value that is no mark",
      edited(6, (cells) => cells.with(2, "7")),
      { code: "bad-value", row: 7, column: "Q2" },
    ],
  ])("is refused for %s, as training is", async (_, responses, place) => {
    expect(await refusal(diagnose(responses))).toMatchObject(place);
    expect(await refusal(trainOn({ responses }))).toMatchObject({ ...place, file: "responses.csv" });
  });
});
