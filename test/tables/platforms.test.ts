import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readResponses } from "../../shared/tables/responses.ts";
import { codes, creditLines, csv, readSample, refusal } from "./support.ts";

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
      "New Quizzes saved by pandas, with an essay that awaits its mark",
      [
        "Name,ID,ItemID,ItemType,Add,EarnedPoints,Status,ItemID.1,ItemType.1,Why,EarnedPoints.1,Status.1",
        "x,1,8,choice,5,1,Graded,9,essay,so,0,Not Graded",
        "y,2,8,choice,4,0,Graded,9,essay,no,0,Graded",
      ],
      ["1,1,", "2,0,0"],
    ],
    [
      "Microsoft Forms that asks for the name, with feedback before points",
      [
        "ID,Start,End,Email,Name,Total points,Name2,Points - Name,Add,Feedback - Add,Points - Add",
        "1,x,x,anonymous,,2,Ana,,5,,2",
        "2,x,x,anonymous,,0,Bo,,4,no,0",
      ],
      ["Ana,1", "Bo,0"],
    ],
    [
      "Google Forms with a question that has no words",
      ["Timestamp,Username,Add,Add [Score],, [Score]", "x,a@example.org,5,1.00 / 1,B,1.00 / 2"],
      ["a@example.org,1,0.5"],
    ],
    [
      "Open edX with a problem that carries no points",
      ["Student ID,A (Earned),A (Possible),Poll (Earned),Poll (Possible)", "1,1,1,0,0"],
      ["1,1"],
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
    [
      "Kahoot with no more columns than it needs",
      ["Question Number,Question,Player,Correct", "1,Add,a,0", "2,Halve,a,1"],
      ["a,0,1"],
    ],
    [
      "PrairieLearn with a zero given by hand, and one user name at two schools",
      [
        "UID,Username,Question,Question points,Max points,Number attempts,Last manual grader",
        "a@x,a,essay,0,5,0,t@x",
        "a@y,a,essay,0,5,0,",
      ],
      ["a@x,0", "a@y,"],
    ],
    [
      "Blackboard by question and user, with a second attempt",
      [
        "Username,Question ID,Question,Answer,Possible Points,Auto Score,Manual Score",
        "a,Question ID 1,<p>Add</p>,4,2,0,",
        "a,Question ID 2,Explain,So,4,,3",
        "b,Question ID 1,Explain,Thus,4,,1",
        "b,Question ID 2,<p>Add</p>,<Unanswered>,2,0,",
        "a,Question ID 1,<p>Add</p>,five,2,0,2",
      ],
      ["a,1,0.75", "b,skip,0.25"],
    ],
    [
      "Blackboard by user, with a status for each question",
      [
        "Username,Question ID 1,Question 1,Answer 1,Possible Points 1,Auto Score 1,Manual Score 1,Status 1",
        "a,Question ID 1,Add,5,2,1,,Posted",
      ],
      ["a,0.5"],
    ],
    ["R's table with a column of ids", ['"id" "Q1"', '"1" "a" 1', '"2" "b" 0'], ["a,1", "b,0"]],
  ])("reads %s", async (_, lines, expected) => {
    expect(creditLines(await readResponses(csv(...lines)))).toEqual(expected);
  });

  it.each([
    ["ful.csv", [...WEBWORK.with(2, "PROB NUMBER,,,,,,,,,,"), "STUDENT ID,LAST NAME,,,,total", "6,x,,,,2"]],
    ["not a number of points", ["UID,Question,Question points,Max points", "a,add,1,#REF!"]],
    ["student-step", ["Anon Student Id,Problem Name,Step Name,Outcome", "s,P,a,CORRECT"]],
  ])("refuses a platform's file that it cannot use, with the words %s", async (wanted, lines) => {
    expect((await refusal(readResponses(csv(...lines)))).message).toContain(wanted);
  });

  it.each([
    ["nobody's is marked", ["5,1,so,0,2,0,1", "4,0,no,0,1,1,0"], ["1,1,", "2,0,"], ["unmarked-answers"]],
    ["some are marked", ["5,1,so,2,2,0,3", "4,0,no,0,1,1,0"], ["1,1,0.5", "2,0,0"], ["unmarked-as-wrong"]],
    ["it is a choice that all missed", ["5,1,so,0,1,1,1", "4,0,no,0,0,2,0"], ["1,1,0", "2,0,0"], []],
  ])("tells by Canvas's counts what 0 on an essay means, where %s", async (_, rows, lines, notices) => {
    const read = await readResponses(
      csv(
        "name,id,section,section_id,submitted,attempt,1: Add,1,2: Why,4,n correct,n incorrect,score",
        ...rows.map((rest, at) => `x,${at + 1},A,5,2026-03-02,1,${rest}`),
      ),
    );
    expect([creditLines(read), codes(read).slice(1)]).toEqual([lines, notices]);
  });

  it("does not name a column of ids that nobody filled", async () => {
    const read = await readResponses(csv("ID,Start,End,Email,Name,Add,Points - Add", "1,x,x,anonymous,,5,1"));
    expect(read.notices[0].message).toContain("nothing names the students");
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
