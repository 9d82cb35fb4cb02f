import { expect, test } from "vitest";
import { cellsOf, follow, press, review, useBrowser } from "./visit.ts";

const { visit, serve } = useBrowser();

/** Up two after a right answer and down one after a wrong one, for four items. */
async function lead(page, students) {
  for (let choices = 0; choices < 4 * students; choices++) {
    const turns = await page.locator(".question li").allInnerTexts();
    const [, difficulty, result] = /(\d): (\w+)/.exec(turns.at(-1));
    const next = Math.max(1, Math.min(5, Number(difficulty) + (result === "right" ? 2 : -1)));
    await press(page, turns.length === 4 ? "Finish the topic" : String(next));
  }
}

async function save(page, choices) {
  await press(page, "Save and train");
  await page
    .getByRole("group", { name: "The networks" })
    .getByText(choices, { exact: true })
    .first()
    .waitFor();
  return cellsOf(page, "The networks");
}

/** A bank of four multiple-choice items, with one method so that it trains quickly. */
async function openBank(key = "1/2") {
  const url = await serve();
  const rows = [1, 2, 3, 4].map((item) => `Q${item},T${item},3,20,Which is the largest?,1/3,1/2,1/4,${key}`);
  const files = {
    "settings.json": JSON.stringify({ methods: ["feed-forward"] }),
    "bank.csv": ["item,topic,difficulty,seconds,text,A,B,C,key", ...rows].join("\n"),
  };
  for (const [name, body] of Object.entries(files)) {
    await fetch(new URL(`/v1/datasets/choices/files/${name}`, url), { method: "PUT", body });
  }
  const page = await visit(url);
  await page
    .getByRole("link", { name: /choices/ })
    .first()
    .click();
  return page;
}

test("a teacher's choices outlast a reload, add up over sittings, and beat the rule", async () => {
  const page = await openBank();
  const seedWith = (seed) => page.evaluate(`crypto.getRandomValues = (numbers) => numbers.fill(${seed}); 0`);
  await seedWith(1);
  await follow(page, "Teach");
  await page.getByRole("button", { name: "5", exact: true }).dblclick();
  await page.getByText("1 choice not saved yet.").waitFor();
  await review(page, "teaching");
  await press(page, "Take back the last");
  await lead(page, 12);
  await page.reload();
  await page.getByText("48 choices not saved yet.").waitFor();
  await seedWith(2);
  await save(page, "36");
  await lead(page, 13);
  const [difficulty] = await save(page, "75");
  expect(difficulty.at(-1)).toBe("Closer to the teacher than the rule");
  await review(page, "teaching-done");
});

test("a multiple-choice item shows its options", async () => {
  const page = await openBank();
  await follow(page, "Take a test");
  await press(page, "Start the test");
  for (const count of [1, 2, 3, 4]) {
    await page.getByText(`Question ${count}`, { exact: true }).waitFor();
    if (count === 1) await review(page, "test-options");
    await page.getByLabel(count < 4 ? "B) 1/2" : "A) 1/3").check();
    await press(page, "Answer");
  }
  await page.getByText("3 of 4").waitFor();
});

test("an item whose key is two options takes both", async () => {
  const page = await openBank('"A, B"');
  await follow(page, "Take a test");
  await press(page, "Start the test");
  for (const count of [1, 2, 3, 4]) {
    await page.getByText(`Question ${count}`, { exact: true }).waitFor();
    if (count === 1) await review(page, "test-several-options");
    await page.getByLabel("A) 1/3").check();
    if (count < 4) await page.getByLabel("B) 1/2").check();
    await press(page, "Answer");
  }
  await page.getByText("3 of 4").waitFor();
});
