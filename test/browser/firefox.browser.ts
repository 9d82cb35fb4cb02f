import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { scratchFolder, startServer } from "../support/cli.ts";
import { launchFirefox } from "./firefox.ts";
import { CLASS, hasSkill, ITEMS, moodleExport, nameOf, QUICK, SKILLS, skillOf } from "./quizzes.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

test("in Firefox, a teacher goes from an export to the class, with a reload and a correction on the way", async () => {
  const server = await startServer(scratch.path("store"));
  onTestFinished(server.stop);
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  // Puppeteer clicks a point without looking at what covers it, so nothing may lie under the save bar.
  await page.setViewport({ width: 375, height: 1800 });
  const pictures = process.env.SKILLSCOPE_SCREENSHOTS;
  if (pictures)
    onTestFinished(async () => void (await page.screenshot({ path: join(pictures, "firefox.png") })));
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  const click = (selector) => page.locator(selector).click();
  const enter = async (text) => {
    await (await page.waitForSelector("form input")).type(text);
    await page.keyboard.press("Enter");
  };
  const save = async () => {
    await click("button.primary:enabled::-p-text(Save and see the class)");
    await page.waitForSelector("#students .call");
  };

  await page.goto(server.url);
  await enter("Year 7 quiz");
  const folder = scratch.write("exports", { "grades.csv": moodleExport(), ...QUICK });
  await (await page.waitForSelector("input[type=file]")).uploadFile(
    join(folder, "grades.csv"),
    join(folder, "settings.json"),
  );
  await click("a::-p-text(Next: skills)");
  for (const skill of SKILLS) await enter(skill);
  for (const item of ITEMS) await click(`[aria-label="Q${item + 1}, ${SKILLS[skillOf(item)]}"]`);
  await page.reload();
  await page.waitForSelector(".tick :checked");
  expect(await page.$$(".tick :checked")).toHaveLength(ITEMS.length);
  await save();
  const called = await page.$$eval("#students tbody tr", (rows) =>
    rows.map((row) => [...row.querySelectorAll(".call")].map(({ textContent }) => textContent[0])),
  );
  expect(called).toEqual(
    CLASS.map((student) => [0, 1].map((skill) => (hasSkill(student, skill) ? "✓" : "○"))),
  );

  await click("a::-p-text(Edit)");
  await click(".steps a::-p-text(Skills)");
  await click('[aria-label="Rename or remove Comparing"]');
  await page.locator(".renaming input").fill("Ordering");
  await page.keyboard.press("Enter");
  await save();
  await click(`#students a::-p-text(${nameOf(1)})`);
  await page.waitForSelector(".student");
  expect(await page.$eval(".in-short", ({ textContent }) => textContent)).toContain(
    "Should work next on: Ordering",
  );
  expect(faults).toEqual([]);
});
