import { describe, expect, it } from "vitest";
import { readResponses } from "../../shared/tables/responses.ts";
import { creditLines, csv, keyed, named, refusal, tableOf } from "./support.ts";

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

  it("counts an answer that the teacher's key adds, though Moodle gave it nothing", async () => {
    const file = responses("3.00", attempt("a", "0.00,n,x,n,y,gray,grey"));
    const read = await readResponses(file, keyed(undefined, undefined, "grey|gray"));
    expect(creditLines(read)).toEqual(["a@example.org,0,0,1"]);
  });

  it("does not refuse questions that count differently", async () => {
    const file = responses("10.00", attempt("a", "6.00,x,x,n,y,n,z"), attempt("b", "2.00,n,x,y,y,n,z"));
    expect(creditLines(await readResponses(file))).toEqual(["a@example.org,1,0,0", "b@example.org,0,1,0"]);
  });

  const stack = (...trees) =>
    `Seed: 7; ans1: 2+x [score]; ${trees.map((tree, at) => `prt${at + 1}: ${tree}`).join("; ")}`;

  it("takes a STACK question's mark from its response, with or without the right answer", async () => {
    const [right, half] = [stack("# = 1 | prt1-1-T"), stack("# = 1 | prt1-1-T", "!")];
    const beside = responses("3.00", attempt("a", `2.50,${right},x+2,${half},x,3.14,3.1416`));
    expect(creditLines(await readResponses(beside))).toEqual(["a@example.org,1,0.5,1"]);
    const alone = csv(`${MOODLE},Grade/1.00,Response 1`, attempt("a", `0.25,${stack("# = 0.25 | x")}`));
    expect(creditLines(await readResponses(alone))).toEqual(["a@example.org,0.25"]);
  });

  it("refuses a report of all tries, whose later rows would pass for another student's", async () => {
    const times = "2 May 2026 9:00,x,9 mins";
    const tries = [`A,B,a@example.org,,${times},,n,x,y,y,z,z`, `A,B,,Finished,${times},2.50,x,x,-,y,-,z`];
    expect((await refusal(readResponses(responses("3.00", ...tries)))).message).toContain("Which tries");
  });

  it("refuses random questions without their words, but not calculated ones", async () => {
    const pair = (one, other) =>
      responses("3.00", attempt("a", `3.00,${one}`), attempt("b", `3.00,${other}`));
    for (const file of [
      pair("5,5,4,4,x,x", "4,4,5,5,x,x"),
      pair("oak,oak,elm,elm,x,x", "ash,ash,oak,oak,x,x"),
    ])
      expect((await refusal(readResponses(file))).message).toContain("question text");
    expect((await readResponses(pair("5,5,4,4,x,x", "7,7,5,5,x,x"))).items).toHaveLength(3);
  });

  it("takes the address from its own column, where a name is one too", async () => {
    const row = "A,login@example.org,a@example.org,Finished,2 May 2026 9:00,x,9 mins,1.00,1.00";
    expect([...(await readResponses(csv(`${MOODLE},Grade/1.00,Q. 1 /1.00`, row))).ids]).toEqual([
      "a@example.org",
    ]);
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
