import { describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { readQMatrix } from "../../shared/kinds/mastery/data/qmatrix-file.ts";
import { qMatrixTemplate } from "../../shared/kinds/mastery/data/sheets.ts";
import { outlineResponses, readResponses } from "../../shared/tables/responses.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import {
  EXPORTS,
  edited,
  expectedLines,
  exportCells,
  exportFile,
  FIVE,
  fromCells,
  named,
  readLines,
  refusal,
} from "./support.ts";

describe.each(EXPORTS)("the %s sample", (name) => {
  it("gives the expected ids and answers", async () => {
    expect((await readLines(exportFile(name))).sort()).toEqual(expectedLines(name));
  });

  it("reads the same after a spreadsheet saved it with semicolons and decimal commas, under a title", async () => {
    const rows = exportCells(name).map((cells) =>
      cells.map((text) => text.replace(/^(\d+)\.(\d+)$/, "$1,$2")),
    );
    const file = fromCells([["Quiz 1, spring term"], [], ...rows], ";");
    expect((await readLines(file)).sort()).toEqual(expectedLines(name));
  });

  it("reads the same as a workbook", async () => {
    const rows = exportCells(name).map((cells) =>
      cells.map((text) => (/^\d+(\.\d+)?$/.test(text) ? Number(text) : text || null)),
    );
    const bytes = await writeWorkbook(rows).toBuffer();
    expect((await readLines({ name: "f.xlsx", bytes })).sort()).toEqual(expectedLines(name));
  });

  it("matches a Q-matrix made from its template, with the rows in another order", async () => {
    const { items } = await outlineResponses(exportFile(name));
    const template = qMatrixTemplate(items.toReversed(), []);
    const columns = template.columns.map((column) =>
      column.name === "skills" ? { ...column, cell: () => "add" } : column,
    );
    const qMatrix = await readQMatrix({ name: "qmatrix.csv", bytes: csvBytes({ ...template, columns }) });
    const reversed = (await readLines(exportFile(name), { items: qMatrix.items })).map((line) => {
      const [id, ...marks] = line.split(",");
      return [id, ...marks.reverse()].join();
    });
    expect(reversed.sort()).toEqual(expectedLines(name));
  });
});

const MOODLE_GERMAN = [
  ["Surname,First name", "Nachname,Vorname"],
  [
    "Email address,State,Started on,Completed,Time taken,Grade",
    "Post,Stand,Begonnen,Beendet,Dauer,Bewertung",
  ],
  ["Finished", "Beendet"],
  ["In progress", "In Bearbeitung"],
  ["March", "März"],
  ["Overall average", "Gesamtdurchschnitt"],
  ["Q. ", "F "],
  ["Question ", "Frage "],
  ["Response ", "Antwort "],
  ["Right answer", "Richtige Antwort"],
];

it.each([
  ["moodle-grades", MOODLE_GERMAN],
  ["moodle-responses", MOODLE_GERMAN],
  [
    "canvas",
    [
      ["name,id", "nimi,tunnus"],
      ["submitted,attempt", "palautettu,yritys"],
      ["n correct,n incorrect,score", "oikein,väärin,tulos"],
    ],
  ],
  [
    "google-forms",
    [
      ["Timestamp", "Aikaleima"],
      ["Total score", "Yhteensä"],
      ["[Score]", "[Pisteet]"],
      ["[Feedback]", "[Palaute]"],
      ["Student ID", "Tunnus"],
    ],
  ],
  [
    "microsoft-forms",
    [
      ["Points - ", "Pisteet – "],
      ["Feedback - ", "Palaute – "],
      ["Student ID", "Tunnus"],
      ["Email,Name", "Sähköposti,Nimi"],
      ["anonymous", "anonyymi"],
    ],
  ],
  [
    "gradescope",
    [
      ["First Name,Last Name,SID,Email", "Etunimi,Sukunimi,Tunnus,Posti"],
      [" pts)", " p.)"],
      ["Missing", "Puuttuu"],
    ],
  ],
  [
    "zipgrade",
    [
      [",Stu", ",Alu"],
      [",Aludent", ",Student"],
      ["PriKey", "Clave"],
      ["CustomID", "Código"],
    ],
  ],
  [
    "blackboard",
    [
      ["Username", "Käyttäjä"],
      ["Question", "Kysymys"],
      ["Answer", "Vastaus"],
      ["Score", "tulos"],
      ["<Unanswered>", "<Ei vastausta>"],
    ],
  ],
  ["long", [["student,item,score", "student,tehtävä,pisteet"]]],
  [
    "spreadsheet",
    [
      ["Student", "Oppilas"],
      ["Total", "Yhteensä"],
      ["Average", "Keskiarvo"],
    ],
  ],
])("reads %s in another language", async (name, changes) => {
  expect((await readLines(edited(name, ...changes))).sort()).toEqual(expectedLines(name));
});

describe("item names", () => {
  it.each(["moodle-grades", "moodle-responses", "zipgrade", "zipgrade-phone", "blackboard"])(
    "matches Q1 to question 1 of %s",
    async (name) => {
      expect(await readLines(exportFile(name), { items: FIVE })).toEqual(expectedLines(name));
    },
  );

  it.each(["canvas", "google-forms", "microsoft-forms", "gradescope"])(
    "never matches %s by position",
    async (name) => {
      expect((await refusal(readResponses(exportFile(name), { items: FIVE }))).code).toBe("unknown-item");
    },
  );

  it("matches by the Q-matrix's text, so a copied Canvas quiz with new ids still fits", async () => {
    const { items } = await outlineResponses(exportFile("canvas"));
    const copied = edited("canvas", ["7010", "8020"]);
    expect((await readLines(copied, { items })).sort()).toEqual(expectedLines("canvas"));
  });

  it("matches Gradescope's own numbers", async () => {
    const items = named("Q1", "Q2.1", "2.2", "times tables", "4");
    expect(await readLines(exportFile("gradescope"), { items })).toEqual(expectedLines("gradescope"));
  });
});
