import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readQMatrix } from "../../shared/kinds/mastery/data/qmatrix-file.ts";
import { outlineResponses, readResponses } from "../../shared/tables/responses.ts";
import {
  codes,
  creditLines,
  csv,
  keyed,
  linesOf,
  named,
  refusal,
  sampleFile,
  sampleLines,
} from "./support.ts";

const hasQMatrix = (name) =>
  readdirSync(new URL(`../fixtures/misread/${name}`, import.meta.url)).includes("qmatrix.csv");

async function readSample(name, settings = {}, known?) {
  const file = sampleFile(name, "input");
  const qmatrix =
    hasQMatrix(name) && (await readQMatrix(sampleFile(name, "qmatrix"), { responses: file, settings }));
  return readResponses(file, {
    items: known ?? (qmatrix.items || undefined),
    marking: { creditThreshold: 1, ...settings },
  });
}

const tableOf = (read) => [["id", ...read.items].join(), ...linesOf(read)];

it.each([
  ...["assistments", "canvas-new-quizzes", "canvas-picture-options", "datashop", "kahoot", "openedx"],
  ...["moodle-attempt-order-language", "moodle-responses-random-order", "moodle-responses-tolerance"],
  ...["msforms-anonymous-merged", "prairielearn", "qmatrix-no-skill-names", "r-numbered-rows"],
  ...["r-unnamed-matrix", "r-write-table", "webwork", "zipgrade-note-wrong-column"],
])("reads %s", async (name) => {
  expect(tableOf(await readSample(name))).toEqual(sampleLines(name));
});

it.each([
  ["missing-codes-marks", "--missing 9", { missing: ["9"] }],
  ["missing-codes-with-key", "--missing", { missing: [9, "99.0", -99] }],
  ["qmatrix-no-item-column", "--match-by-position", { matchByPosition: true }],
  [
    "google-sheet-true-false",
    '"key"',
    {},
    [
      { name: "Is 9 prime?", key: "FALSE" },
      { name: "Is 7 prime?", key: "true" },
    ],
  ],
])("refuses %s with the remedy %s, which works", async (name, remedy, settings, known?) => {
  expect((await refusal(readSample(name))).message).toContain(remedy);
  expect(tableOf(await readSample(name, settings, known))).toEqual(sampleLines(name));
});

it("names the column of ids that was used", async () => {
  expect((await readSample("zipgrade-note-wrong-column")).notices[0].message).toContain('"StudentID"');
});

it.each([
  ['"[4, 6]"', "[4]"],
  ["[4 6]", "[4]"],
  ["\"['4', '6']\"", "['4']"],
  ['"c(4, 6)"', "4"],
])("reads the skills %s", async (both, one) => {
  const qmatrix = await readQMatrix(csv("item_id,knowledge_code", `1,${both}`, `2,${one}`));
  expect(qmatrix).toMatchObject({ skills: ["4", "6"], itemSkills: [[0, 1], [0]] });
});

it.each([
  [["1,0", "0,1", "1,1"], { matchByPosition: true }],
  [["E1,1,0", "E2,0,1", "E3,1,1"], {}],
  [["skills", "skill1", "skill2", "skill1;skill2"], { matchByPosition: true }],
])("reads the bare Q-matrix %j", async (lines, settings) => {
  expect(
    await readQMatrix(csv(...lines), { responses: csv("id,E1,E2,E3", "a,1,0,1"), settings }),
  ).toMatchObject({
    items: named("E1", "E2", "E3"),
    skills: ["skill1", "skill2"],
    itemSkills: [[0], [1], [0, 1]],
  });
});

const MOODLE = "Last name,First name,Email address,State,Started on,Completed,Time taken";
const attempt = (id, rest, started = "2 May 2026 9:00") =>
  `A,B,${id}@example.org,Finished,${started},x,9 mins,${rest}`;

describe("Moodle", () => {
  it.each([
    ["30 września 2026 10:00", "2 października 2026 09:00"],
    ["28. März 2026 10:00", "2. April 2026 09:00"],
    ["31 января 2026 10:00", "1 февраля 2026 10:00"],
    ["30 de septiembre de 2026 10:00", "1 de octubre de 2026 10:00"],
    ["2026年 09月 30日 10:00", "2026年 10月 1日 09:00"],
    ["2 October 2026 11:00 AM", "2 October 2026 1:00 PM"],
    ["2. lokakuuta 2026 9.30", "2. lokakuuta 2026 10.15"],
    ["30/09/26 10:00", "01/10/26 09:00"],
    ["9/30/26 10:00", "10/1/26 09:00"],
  ])("keeps the attempt after %s, in either order of rows", async (earlier, later) => {
    const rows = [attempt("a", "1.00,1.00", later), attempt("a", "0.00,0.00", earlier)];
    for (const order of [rows, rows.toReversed()])
      expect(creditLines(await readResponses(csv(`${MOODLE},Grade/1.00,Q. 1 /1.00`, ...order)))).toEqual([
        "a@example.org,1",
      ]);
  });

  it("tells attempts that began in one minute by their ends", async () => {
    const rows = ["4:51 PM,6 mins,1.00,1.00", "4:45 PM,9 secs,0.00,0.00"].map(
      (rest) => `A,B,a@example.org,Finished,2 May 2026 4:45 PM,2 May 2026 ${rest}`,
    );
    const read = await readResponses(csv(`${MOODLE},Grade/1.00,Q. 1 /1.00`, ...rows));
    expect(creditLines(read)).toEqual(["a@example.org,1"]);
  });

  const responses = (outOf, ...rows) =>
    csv(`${MOODLE},Grade/${outOf},${[1, 2, 3].map((n) => `Response ${n},Right answer ${n}`)}`, ...rows);

  it("mends an answer from the grade where only one can be meant", async () => {
    const read = await readResponses(responses("3.00", attempt("a", "2.00,3.14,3.1416,x,x,-,y")));
    expect(creditLines(read)).toEqual(["a@example.org,1,1,skip"]);
  });

  it("refuses a grade that either of two answers could explain, until a key says which", async () => {
    const file = responses("10.00", attempt("a", "6.67,3.14,3.1416,x,x,red,grey"));
    expect((await refusal(readResponses(file))).code).toBe("contradicted-total");
    const read = await readResponses(file, keyed("3.1416|3.14", undefined, undefined));
    expect(creditLines(read)).toEqual(["a@example.org,1,1,0"]);
  });

  it("does not refuse questions that count differently", async () => {
    const file = responses("10.00", attempt("a", "6.00,x,x,n,y,n,z"), attempt("b", "2.00,n,x,y,y,n,z"));
    expect(creditLines(await readResponses(file))).toEqual(["a@example.org,1,0,0", "b@example.org,0,1,0"]);
  });

  const worded = (...rows) =>
    csv(
      `${MOODLE},Grade/2.00,${[1, 2].map((n) => `Question ${n},Response ${n},Right answer ${n}`)}`,
      ...rows,
    );

  it("follows questions that moved since training, also for one student", async () => {
    const trained = await readResponses(worded(attempt("a", "1.00,Add,5,5,Halve,3,4")), {
      items: named("Q1", "Q2"),
    });
    const later = await readResponses(worded(attempt("b", "1.00,Halve,4,4,Add,6,5")), {
      items: trained.remembered,
    });
    expect(creditLines(later)).toEqual(["b@example.org,0,1"]);
  });

  it("keeps one item for shuffled options, and for a calculated question", async () => {
    const file = worded(
      attempt("a", '2.00,"Pick: x\n; y",x,x,Halve 8,4,4'),
      attempt("b", '1.00,"Pick: y\n; x",y,x,Halve 14,7,7'),
    );
    expect(tableOf(await readResponses(file))).toEqual([
      "id,Q1,Q2",
      "a@example.org,1,1",
      "b@example.org,0,1",
    ]);
  });
});

describe("other layouts of the platforms", () => {
  const NEW_QUIZZES =
    "Name,ID,SISID,SectionNames,Attempt,ItemID,ItemType,Add,EarnedPoints,Status,ItemID,ItemType,Explain,EarnedPoints,Status,NumberOfCorrect,NumberOfIncorrect,NoResponse,PointsPossible,OverallScore";
  const WEBWORK = [
    "NO OF FIELDS,,,,,,,,,,",
    "SET NAME,,,,,S,,,S,,",
    "PROB NUMBER,,,,,1,1,1,2,2,2",
    "CLOSE DATE,,,,,x,,,x,,",
    "CLOSE TIME,,,,,x,,,x,,",
    "PROB VALUE,,,,,1,,,2,,",
  ];

  it.each([
    [
      "New Quizzes with an essay on which nobody earned full marks",
      [
        NEW_QUIZZES,
        'x,1,a,P2,1,8,choice,5,1,Graded,9,essay,"<p>So\nit is</p>",2,Graded,1,1,0,5,3',
        "y,2,b,P2,1,8,choice,,0,Graded,9,essay,no,,Waiting,0,0,1,5,0",
      ],
      ["a,1,0.5", "b,,"],
    ],
    [
      "Open edX with words for marks",
      [
        "Student ID,Email,Grade,A (Earned),A (Possible),B (Earned),B (Possible)",
        "1,a@example.org,0.2,1,4,Not Attempted,2",
        "2,b@example.org,0,Not Available,Not Available,0,2",
      ],
      ["1,0.25,", "2,,0"],
    ],
    [
      "Open edX with two problems of one name",
      ["Student ID,A (Earned),A (Possible),A (Earned),A (Possible)", "1,1,1,1,2"],
      ["1,1,0.5"],
    ],
    [
      "WeBWorK's full file",
      [
        ...WEBWORK,
        "STUDENT ID,LAST NAME,FIRST NAME,SECTION,RECITATION,STATUS,#corr,#incorr,STATUS,#corr,#incorr",
        "6,x,y,1,,0,0,0,0.5,0,2",
        "7,x,z,1,,0,0,3,1,1,0",
      ],
      ["6,,0.5", "7,0,1"],
    ],
    [
      "PrairieLearn with pools and staff",
      [
        "UID,Username,Role,Zone title,Question,Question points,Max points,Manual points,Number attempts",
        "a@x,a,Student,z,one,2,4,0,1",
        "b@x,b,Student,z,two,3,3,3,0",
        "t@x,t,Staff,z,three,1,1,0,1",
      ],
      ["a,0.5,", "b,,1"],
    ],
    [
      "ASSISTments with several skills and a second visit",
      ["order_id,user_id,problem_id,correct,skill_id", "9,u,5,1,1", "9,u,5,1,2", "3,u,5,0,1", "4,u,6,0,1"],
      ["u,1,0"],
    ],
    [
      "DataShop with words for marks",
      [
        "Anon Student Id\tProblem Name\tStep Name\tProblem View\tFirst Attempt",
        "s\tP\ta\t1\thint",
        "s\tP\tb\t1\tcorrect",
        "s\tQ\ta\t1\tincorrect",
      ],
      ["s,0,1,0"],
    ],
    [
      "Kahoot with a repeated question, a poll and no answer",
      [
        "Question Number,Question,Player,Answer,Correct,Incorrect",
        "1,Which?,a,x,1,0",
        "2,Which?,a,,0,1",
        "3,Fun?,a,yes,0,0",
      ],
      ["a,1,skip,"],
    ],
    ["R's table with a column of ids", ['"id" "Q1"', '"1" "a" 1', '"2" "b" 0'], ["a,1", "b,0"]],
  ])("reads %s", async (_, lines, expected) => {
    expect(creditLines(await readResponses(csv(...lines)))).toEqual(expected);
  });

  it("remembers that a Canvas question has pictures, for a file that cannot show it", async () => {
    const { remembered } = await readSample("canvas-picture-options");
    const [header, , wrong] = readFileSync(
      new URL("../fixtures/misread/canvas-picture-options/input.csv", import.meta.url),
      "utf8",
    ).split("\n");
    expect(creditLines(await readResponses(csv(header, wrong), { items: remembered }))).toEqual(["A2,0,1"]);
  });
});

describe("a form's linked sheet", () => {
  const sheet = csv(
    "Timestamp,Score,Email Address,Capital,Sum,Mood",
    "3/2/2026 10:00:00,2 / 2,a@example.org,Paris,1,fine",
    "3/2/2026 10:01:00,1 / 2,b@example.org,Paris,0,tired",
  );
  const items = (sum) => [
    { name: "Capital", key: "Paris" },
    { name: "Sum", key: sum },
    { name: "Mood", hasNoSkill: true },
  ];

  it("lists questions with short titles, and passes over one that needs no skill", async () => {
    expect((await outlineResponses(sheet)).items.map(({ name }) => name)).toEqual(["Capital", "Sum", "Mood"]);
    expect(creditLines(await readResponses(sheet, { items: items("1") }))).toEqual([
      "a@example.org,1,1,",
      "b@example.org,1,0,",
    ]);
  });

  it("needs keys for TRUE and FALSE, though they add up to the score by chance", async () => {
    const file = csv("Timestamp,Score,Email,A?,B?", "3/2/2026 10:00:00,1 / 2,a@example.org,FALSE,TRUE");
    expect((await refusal(readResponses(file))).code).toBe("missing-key");
  });

  it("is refused with a key that its scores contradict, unless they are ignored", async () => {
    const details = await refusal(readResponses(sheet, { items: items("0") }));
    expect(details.message).toContain('--column "Score=ignore"');
    const read = await readResponses(sheet, { items: items("0"), marking: { columns: { Score: "ignore" } } });
    expect(creditLines(read)[1]).toBe("b@example.org,1,1,");
  });
});

describe("a plain table's total", () => {
  it.each([
    [["a,1,1,2", "b,1,0,2", "c,0,0,0"], ["totals-differ"]],
    [["a,1,1,100", "b,1,0,50"], []],
    [["a,TRUE,TRUE,2", "b,TRUE,FALSE,1"], []],
  ])("%j gives the notices %j", async (rows, expected) => {
    const read = await readResponses(csv("id,Q1,Q2,Total", ...rows));
    expect(codes(read)).toEqual(expected);
  });

  it("refuses words as marks where no weights could explain it", async () => {
    const file = csv("id,Q1,Q2,Total", "a,no,yes,2", "b,yes,yes,1");
    expect((await refusal(readResponses(file))).code).toBe("contradicted-total");
  });
});

describe("keys", () => {
  const letters = csv("id,Q1,Q2", "a,A,B", "b,C,B", "c,A,D");

  it("that no letter could match are refused", async () => {
    expect(await refusal(readResponses(letters, keyed("3/4", "12")))).toMatchObject({
      code: "unmatched-key",
    });
  });

  it("of the Q-matrix come before the file's own, and a later file's before a remembered one", async () => {
    const file = (key) => csv("id,Q1", `Key,${key}`, "a,B");
    const typed = await readResponses(file("A"), keyed("B"));
    expect([creditLines(typed), codes(typed)]).toEqual([["a,1"], ["key-row", "key-replaced"]]);
    const { remembered } = await readResponses(file("A"), keyed(undefined));
    expect(creditLines(await readResponses(file("B"), { items: remembered }))).toEqual(["a,1"]);
    expect(creditLines(await readResponses(csv("id,Q1", "a,B"), { items: remembered }))).toEqual(["a,0"]);
  });

  it("correct ZipGrade's own", async () => {
    const read = await readSample("zipgrade-note-wrong-column", {}, keyed("A", "B").items);
    expect([creditLines(read), codes(read)]).toEqual([
      ["101,0,1", "102,1,1"],
      expect.arrayContaining(["key-replaced"]),
    ]);
  });

  it("do not turn points into typed answers", async () => {
    const rows = ["a,2,1,0", "b,2,2,1", "c,0,1,2"];
    const options = keyed("12", "3/4", "seven");
    expect((await refusal(readResponses(csv("id,Q1,Q2,Q3", ...rows), options))).message).toContain("(2 pts)");
    const read = await readResponses(csv("id,Q1 (2 pts),Q2 (2 pts),Q3 (2 pts)", ...rows), options);
    expect(creditLines(read)[0]).toBe("a,1,0.5,0");
  });
});
