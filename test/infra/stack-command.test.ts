import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { afterAll, describe, expect, it } from "vitest";
import { scratchFolder, skillscope, skillscopeJson } from "../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

describe("skillscope stack", () => {
  it("brings a project up to date, and keeps its owner's options", async () => {
    await skillscopeJson("stack", scratch.path("stack"));
    const options = JSON.stringify({ context: { skillscope: { trainers: 9 } } });
    writeFileSync(scratch.path("stack/cdk.json"), options);
    writeFileSync(scratch.path("stack/lambda/training/stale.cjs"), "");
    await skillscopeJson("stack", scratch.path("stack"));
    expect(readFileSync(scratch.path("stack/cdk.json"), "utf8")).toBe(options);
    expect(readdirSync(scratch.path("stack/lambda/training")).sort()).toEqual([
      "Dockerfile",
      "bom.cdx.json",
      "index.cjs",
      "licences.txt",
      "node_modules",
      "tensorflow",
    ]);
  });

  it("leaves alone a folder that holds something else", async () => {
    const folder = scratch.write("other", { "package.json": "mine" });
    expect(await skillscope("stack", folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("empty folder"),
    });
    expect(readFileSync(scratch.path("other/package.json"), "utf8")).toBe("mine");
    expect(existsSync(scratch.path("other/lambda"))).toBe(false);
  });
});
