import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const PAGES = [
  "README.md",
  "examples/README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const anchorsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("%s links only to files and headings that exist", (page) => {
  const targets = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(
    ([, target]) => target,
  );
  const broken = targets.filter((target) => {
    const [file, anchor] = target.split("#");
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README's commands use nothing that Windows PowerShell lacks", () => {
  const blocks = [...readFileSync("README.md", "utf8").matchAll(/^```sh\n(.*?)^```/gms)];
  const lines = blocks.flatMap(([, block]) => block.trim().split("\n"));
  expect(lines.length).toBeGreaterThan(3);
  expect(lines.filter((line) => /&&|\|\||^\w+=|\\$|^export /.test(line))).toEqual([]);
});
