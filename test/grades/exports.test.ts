import { describe, expect, test } from "vitest";
import { gradesSettings } from "../../shared/kinds/grades/settings.ts";
import { readGradebook } from "../../shared/kinds/grades/tables/gradebook.ts";
import { readNewMarks } from "../../shared/kinds/grades/tables/new-marks.ts";
import { queryRoster, readRoster } from "../../shared/kinds/grades/tables/roster.ts";
import { understoodGradebook } from "../../shared/kinds/grades/tables/understood.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import { csv, refusal, sampleFile, sampleLines } from "../tables/support.ts";

async function train(file, given = {}) {
  const settings = gradesSettings.parse(given);
  const roster = await readRoster(file, settings);
  const { layout, marks } = readGradebook(roster, settings);
  const finals = roster.table.rows.map(
    (cells) => Number(cells[roster.finalColumn]) || cells[roster.finalColumn],
  );
  const categories = layout.categories.map(({ name }) => name);
  return {
    layout,
    marks,
    finals,
    categories,
    students: roster.students,
    final: roster.table.header[roster.finalColumn],
  };
}

async function later(file, { layout }) {
  const roster = await queryRoster({ file }, layout);
  return { marks: readNewMarks(roster, layout).marks, final: roster.table.header[roster.finalColumn] };
}

test.each([
  ...["blackboard-total", "canvas-manual-posting", "canvas-no-letters", "canvas-thousands"],
  ...["gradescope-grade-refused", "gradescope-max-points", "moodle-empty-id"],
])("%s reads as its plain form does, in training and later", async (name) => {
  const file = sampleFile(`gradebook-${name}`, "input");
  const [read, plain] = [await train(file), await train(sampleFile(`gradebook-${name}`, "expected"))];
  expect(read).toMatchObject({
    marks: plain.marks,
    finals: plain.finals,
    categories: ["Homework", "Quiz"],
    students: plain.students,
  });
  const { sheet } = await understoodGradebook(file, {});
  const lines = [
    Buffer.from(csvBytes(sheet)).toString().trim().split(/\r?\n/),
    sampleLines(`gradebook-${name}`),
  ];
  const [shown, expected] = lines.map((some) =>
    some.map((line) => line.split(",").map((cell) => Number(cell) || cell)),
  );
  expect(shown).toEqual(expected);
  expect(read.students.names[0]).toContain("Pupil");
  expect(await later(file, read)).toEqual({ marks: plain.marks, final: read.final });
});

test("next term's Canvas export has new ids, a test student and two groups of one name", async () => {
  const term = (id) =>
    csv(
      `Student,ID,SIS Login ID,Section,Essay (${id}),Final (${id + 1}),Work Final Score,Work Final Score,Final Score`,
      "    Points Possible,,,,20,50,(read only),(read only),(read only)",
      '"One, A",1,a,7A,10,EX,50,0,50',
      '"Two, B",2,b,7B,N/A,25,0,50,50',
      '"Student, Test",3,f00,7A,,,0,0,0',
    );
  const read = await train(term(71));
  expect(read).toMatchObject({
    categories: ["Essay", "Final"],
    students: { ids: ["1", "2"], groups: ["7A", "7B"] },
  });
  expect((await later(term(9001), read)).marks).toEqual([
    [[50], []],
    [[], [50]],
  ]);
});

test("Moodle's marks count once however they are shown, and its totals and feedback not at all", async () => {
  const read = await train(
    csv(
      "First name,Last name,Email address,Quiz: Optics (Real),Quiz: Optics (Percentage),Quiz: Optics (Feedback),Assignment: Optics (Real),Labs total (Real),Course total (Real),Course total (Letter)",
      "a,b,a@example.org,8.00,80.00 %,7,-,8.00,8.00,B",
      "c,d,c@example.org,4.00,40.00 %,,5.00,9.00,9.00,A",
    ),
  );
  expect(read).toMatchObject({
    marks: [
      [[8], []],
      [[4], [5]],
    ],
    finals: ["B", "A"],
  });
});

test("a Canvas export of one grading period has its final grades, with the teacher's overrides", async () => {
  const read = await train(
    csv(
      "LastName,FirstName,ID,SIS Login ID,Essay (7),Final Score (2026 Fall),Override Score (2026 Fall)",
      "    Points Possible,,,,20,(read only),",
      "One,A,1,a,10,50,",
      "Two,B,2,b,17,85,90",
      "Student,Test,3,f00,20,100,",
    ),
  );
  expect(read).toMatchObject({ categories: ["Essay"], finals: [50, 90], students: { ids: ["1", "2"] } });
});

test("Moodle's titles may lack a space or look like its own, and its numbers order them", async () => {
  const read = await train(
    csv(
      "First name,Email address,Assignment:HW 3 (Real),Assignment:hw1 (Real),Totally new (Real),Downloads (Real),Course total (Real),Last downloaded from this course",
      'a,a@example.org,3,1,5,6,15,"1,772,445,600"',
    ),
  );
  expect(read).toMatchObject({ categories: ["HW", "Totally new", "Downloads"], marks: [[[1, 3], [5], [6]]] });
});

test("namesakes in Moodle are told apart by their addresses, under any title", async () => {
  const read = await train(
    csv(
      "Nome,Posta,Compito: Tema (Reale),Totale corso (Reale)",
      "Ana,a@example.org,9,9",
      "Ana,b@example.org,7,7",
    ),
  );
  expect(read.students).toMatchObject({ ids: ["a@example.org", "b@example.org"], names: ["Ana", "Ana"] });
});

describe("the final grade", () => {
  test.each([
    ["Midterm,Final,Grade", "70,80,B", "90,60,C", "Grade"],
    ["Midterm,Final,Grade", "70,80,3", "90,60,2", "Grade"],
    ["Essay,Final,Letter Grade", "70,80,B", "90,60,C", "Letter Grade"],
    ["Essay,Lab,Letter Grade", "70,80,B", "90,60,C", "Letter Grade"],
    ["Essay,Final,Letter", "70,80,B", "90,60,C", "Letter"],
    ["Letter,Essay,final", "7,80,5", "8,60,4", "final"],
    ["Grade,Essay,final", "7,80,5", "8,60,4", "final"],
  ])("of %s (%s) is the last", async (header, one, other, expected) => {
    expect((await train(csv(`id,${header}`, `a,${one}`, `b,${other}`))).final).toBe(expected);
  });

  test("is the score, where the letters were cut from it", async () => {
    const rows = Array.from(
      { length: 12 },
      (_, at) => `s${at},${at % 5},${60 + 3 * at},${"DCBA"[Math.floor(at / 3)]}`,
    );
    for (const title of ["Grade", "Letter"]) {
      const read = await train(csv(`id,Essay,Final,${title}`, ...rows));
      expect(read).toMatchObject({ final: "Final", categories: ["Essay"] });
    }
  });

  test("is not Gradescope's assignment called Final", async () => {
    const read = await train(csv("SID,Final,Final - Max Points", "1,40,50"));
    expect(read).toMatchObject({ final: undefined, marks: [[[80]]] });
  });

  test("is not the final exam in next term's file", async () => {
    const read = await train(csv("id,Midterm,Final,Final Grade", "a,70,80,B", "b,90,60,C"));
    expect(await later(csv("id,Midterm,Final", "c,75,65"), read)).toEqual({
      marks: [[[75], [65]]],
      final: undefined,
    });
  });

  test("can be named, like any other column", async () => {
    const columns = { Ergebnis: "final", Wer: "id", Alter: "ignore", Score: "mark" };
    const read = await train(csv("Alter,Wer,Score,Ergebnis", "14,a,7,2", "15,b,99,3"), {
      columns,
      missing: ["99"],
    });
    expect(read).toMatchObject({ marks: [[[7]], [[]]], finals: [2, 3] });
    expect((await later(csv("Alter,Wer,Score", "14,c,99"), read)).marks).toEqual([[[]]]);
  });
});

test("a sum under an unknown title is no mark", async () => {
  const read = await train(
    csv("id,Essay,Lab,Yhteensä,final", "a,1,2,3,C", "b,4,4,8,A", "c,2,,2,C", "d,3,3,6,B"),
  );
  expect(read.categories).toEqual(["Essay", "Lab"]);
});

test("missing work is a zero, and excused work no mark", async () => {
  const { marks } = await train(
    csv("id,HW 1,HW 2,HW 3,Tests", 'a,missing,EX,8,"7; M"', "b,not submitted,,9,6"),
  );
  expect(marks).toEqual([
    [
      [0, 8],
      [7, 0],
    ],
    [[0, 9], [6]],
  ]);
});

test("a file with semicolons has decimal commas", async () => {
  expect((await train(csv("id;Essay;Lab", "a;16,5;8", "b;12;7,5"))).marks).toEqual([
    [[16.5], [8]],
    [[12], [7.5]],
  ]);
});

test("a class marked out of half the points is refused, until a title says what the marks are out of", async () => {
  const term = (title, scale) =>
    csv(`id,${title}`, ...Array.from({ length: 12 }, (_, at) => `s${at},${(9 + at) * scale}`));
  const [plain, stated] = [await train(term("Essay", 1)), await train(term("Essay (20 pts)", 1))];
  expect((await refusal(later(term("Essay", 0.5), plain))).message).toContain('"Essay (20 pts)"');
  expect((await later(term("Essay (20 pts)", 0.5), plain)).marks[11]).toEqual([[10]]);
  expect((await refusal(later(term("Essay", 0.5), stated))).code).toBe("mixed-marks");
  expect((await later(term("Essay (10 pts)", 0.5), stated)).marks).toEqual(stated.marks);
});
