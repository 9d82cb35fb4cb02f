import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readResponses } from "../../shared/tables/responses.ts";
import { creditLines, csv, readSample } from "./support.ts";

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

  it("remembers that a Canvas question has pictures, for a file that cannot show it", async () => {
    const { remembered } = await readSample("canvas-picture-options");
    const [header, , wrong] = readFileSync(
      new URL("../fixtures/misread/canvas-picture-options/input.csv", import.meta.url),
      "utf8",
    ).split("\n");
    expect(creditLines(await readResponses(csv(header, wrong), { items: remembered }))).toEqual(["A2,0,1"]);
  });
});
