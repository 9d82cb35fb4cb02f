import { pathToFileURL } from "node:url";
import { replyReport } from "../../app/reports/reply-report.tsx";
import { findChromium, launchChromium } from "../browser/chromium.ts";
import { masteryReply } from "../reports/replies.ts";
import { printTable, quantile, scratch } from "./harness.ts";

const CLASSES = [
  { students: 30, skills: 6, items: 30 },
  { students: 5000, skills: 6, items: 30, target: "2 s" },
  { students: 5000, skills: 20, items: 60, target: "2 s" },
  { students: 50_000, skills: 6, items: 30 },
];
const REPEATS = 3;

/** From the start of navigation to the first frame drawn with the live, sortable grid. */
async function secondsToOpen(browser, path) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path).href);
  const milliseconds = await page.evaluate(
    "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))",
  );
  if ((await page.locator("button.sort").count()) === 0) throw new Error("The report's script did not run.");
  await page.close();
  return milliseconds / 1000;
}

if (findChromium()) {
  const browser = await launchChromium();
  const rows = [];
  for (const { target = "", ...size } of CLASSES) {
    const reply = masteryReply(size);
    const start = performance.now();
    const html = replyReport(reply);
    const written = (performance.now() - start) / 1000;
    const path = `${scratch.write("report", { "report.html": html })}/report.html`;
    const times = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) times.push(await secondsToOpen(browser, path));
    const megabytes = (Buffer.byteLength(html) / 1e6).toFixed(1);
    rows.push([
      size.students,
      size.skills,
      `${megabytes} MB`,
      `${written.toFixed(2)} s`,
      `${quantile(times, 0.5).toFixed(2)} s`,
      target,
    ]);
  }
  await browser.close();
  printTable(
    "The class report in Chromium",
    ["Students", "Skills", "File", "Writing", "Opening", "Target"],
    rows,
  );
} else {
  console.log("Skipped the report: Chromium is not on the PATH.");
}
