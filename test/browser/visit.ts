import { readFile } from "node:fs/promises";
import { join } from "node:path";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { scratchFolder, startServer } from "../support/cli.ts";
import { launchChromium } from "./chromium.ts";

const SIZES = { phone: { width: 375, height: 740 }, desktop: { width: 1200, height: 800 } };
const SCREENSHOTS = process.env.SKILLSCOPE_SCREENSHOTS;

/** A browser and a scratch folder for one test file. */
export function useBrowser() {
  const scratch = scratchFolder();
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    scratch.remove();
  });

  /** Opens a page. The test fails if it ever asks another origin for anything, throws or breaks its policy. */
  async function visit(url, options = {}) {
    const context = await browser.newContext({ viewport: SIZES.desktop, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(90_000);
    const faults = [];
    const isOwn = (address) =>
      url.startsWith("file:") ? address === url : new URL(address).origin === new URL(url).origin;
    context.on("request", (request) => isOwn(request.url()) || faults.push(`request to ${request.url()}`));
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    onTestFinished(async ({ task }) => {
      if (SCREENSHOTS && task.result?.state === "fail")
        await page.screenshot({
          path: join(SCREENSHOTS, `failure ${task.name.slice(0, 20)}.png`),
          fullPage: true,
        });
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  let stores = 0;
  /** Starts `serve` on an empty store, until the test ends. */
  async function serve(...options) {
    const server = await startServer(scratch.path(`store-${stores++}`), ...options);
    onTestFinished(server.stop);
    return server.url;
  }

  return { scratch, visit, serve };
}

/** Checks a view with axe, and that it fits, on a phone and a desktop. Saves pictures if asked to. */
export async function review(page, name) {
  await page.evaluate(axe.source);
  for (const [size, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    if (SCREENSHOTS)
      await page.screenshot({ path: join(SCREENSHOTS, `${name}.${size}.png`), fullPage: true });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
    expect.soft(found, `${name} on a ${size}`).toEqual([]);
    const width = await page.evaluate("document.documentElement.scrollWidth");
    expect.soft(width, `the width of ${name} on a ${size}`).toBeLessThanOrEqual(viewport.width);
  }
  if (SCREENSHOTS) await page.pdf({ path: join(SCREENSHOTS, `${name}.pdf`), format: "A4" });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();

/** Gives the visible drop zone a path, or files by name. */
export function drop(page, files) {
  const payload =
    typeof files === "string"
      ? files
      : Object.entries(files).map(([name, text]) => ({
          name,
          mimeType: "text/csv",
          buffer: Buffer.from(text),
        }));
  return page.locator("input[type=file]:visible").setInputFiles(payload);
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path());
}

/** The text of each cell in the body of the table with this label. */
export function cellsOf(page, label) {
  return page
    .getByRole("group", { name: label, exact: true })
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
}

export async function pagesInPrint(page, format) {
  return (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length;
}

export async function fromMenu(page, entry) {
  await page.locator(".menu > summary").click();
  return downloaded(page, entry);
}

/** The text that would reach the paper. */
export async function printed(page, selector = "body") {
  await page.emulateMedia({ media: "print" });
  const text = await page.evaluate((within) => {
    dispatchEvent(new Event("beforeprint"));
    // biome-ignore lint/performance/useDomNodeTextContent: only what is displayed counts
    const { innerText } = document.querySelector(within);
    dispatchEvent(new Event("afterprint"));
    return innerText;
  }, selector);
  await page.emulateMedia({ media: null });
  return text;
}
