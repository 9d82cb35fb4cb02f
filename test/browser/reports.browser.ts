import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { replyReport } from "../../app/reports/reply-report.tsx";
import { MARKUP, masteryReply } from "../reports/replies.ts";
import { skillscopeJson } from "../support/cli.ts";
import { cellsOf, follow, pagesInPrint, press, review, useBrowser } from "./visit.ts";

const { scratch, visit } = useBrowser();

function openReport(reply, options = {}) {
  const folder = scratch.write("reports", { "report.html": replyReport(reply) });
  return visit(pathToFileURL(`${folder}/report.html`).href, options);
}

async function expectOnlyText(page) {
  expect(await page.locator("img, .planted").count()).toBe(0);
  expect(await page.locator("main").textContent()).toContain(MARKUP);
}

test.each([true, false])("markup in any name stays text, with JavaScript %s", async (javaScriptEnabled) => {
  const page = await openReport(masteryReply({ name: (plain) => plain + MARKUP }), { javaScriptEnabled });
  expect(await page.title()).toBe(`Class report: quiz${MARKUP}`);
  expect(await page.locator(".grid button.sort").count()).toBe(javaScriptEnabled ? 6 : 0);
  if (javaScriptEnabled) await review(page, "long-names");
  await follow(page, `S3${MARKUP}`);
  await page.getByRole("heading", { name: `S3${MARKUP}` }).waitFor();
  await expectOnlyText(page);
});

/** An example's table, with markup after each student's id and each item's and skill's name. */
function markedUp(path) {
  const [header, ...rows] = Papa.parse(readFileSync(path, "utf8"), { skipEmptyLines: true }).data;
  const titles = header.map((title) =>
    ["id", "item", "text", "key"].includes(title) ? title : title + MARKUP,
  );
  return Papa.unparse([titles, ...rows.map(([name, ...cells]) => [name + MARKUP, ...cells])]);
}

test("the command line's reports keep markup as text, inside their charts too", async () => {
  const files = Object.fromEntries(
    readdirSync("examples/exam").map((name) => [name, markedUp(`examples/exam/${name}`)]),
  );
  const [folder, store] = [scratch.write("exam", files), ["--store", scratch.path("store")]];
  await skillscopeJson("train", folder, "--method", "gdina", ...store);
  await skillscopeJson("inspect", "exam", "--report", scratch.path("checks.html"), ...store);
  await skillscopeJson(
    "diagnose",
    "exam",
    `${folder}/responses.csv`,
    "--report",
    scratch.path("class.html"),
    ...store,
  );
  await expectOnlyText(await visit(pathToFileURL(scratch.path("class.html")).href));
  const checks = await visit(pathToFileURL(scratch.path("checks.html")).href);
  await expectOnlyText(checks);
  expect(await checks.locator(".chart title").first().textContent()).toContain(
    `Q01${MARKUP} and Q02${MARKUP}`,
  );
});

test("a large class can be searched and sorted whole, and is printed whole", async () => {
  const page = await openReport(masteryReply({ students: 120, skills: 14, items: 42 }));
  expect(await cellsOf(page, "Students by skill")).toHaveLength(40);
  await review(page, "many-skills");
  await press(page, "Student");
  await press(page, "Student");
  expect((await cellsOf(page, "Students by skill"))[0][0]).toBe("S120");
  const printed = await page.evaluate(() => {
    dispatchEvent(new Event("beforeprint"));
    const rows = document.querySelectorAll(".grid tbody tr").length;
    dispatchEvent(new Event("afterprint"));
    return rows;
  });
  expect(printed).toBe(120);
  await page.getByLabel("Find a student").fill("s103");
  await follow(page, "S103");
  await review(page, "many-skills-student");
  expect(await pagesInPrint(page, "Letter")).toBe(1);
});
