import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { expect, it } from "vitest";

const read = (path: string) => readFileSync(path, "utf8");
const componentsIn = (folder: string) => JSON.parse(read(`${folder}/bom.cdx.json`)).components;
const namesIn = (folder: string) => componentsIn(folder).map(({ name }) => name);
const FOLDERS = ["dist", "dist/aws/lambda/inference", "dist/aws/lambda/training"];

it("lists every package that the shipped source imports, unless it is installed beside the package", () => {
  const imported = ["app", "functions", "shared"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /\.tsx?$/.test(path))
    .flatMap((path) => [
      ...read(path).matchAll(/(?:^import (?!type)[^;]*?from |\bimport\()"((?:@[\w-]+\/)?\w[^"/]*)/gm),
    ])
    .map(([, name]) => name)
    .filter((name) => !isBuiltin(name));
  const { dependencies, peerDependencies } = JSON.parse(read("package.json"));
  const known = [...namesIn("dist"), ...Object.keys({ ...dependencies, ...peerDependencies })];
  expect(new Set(imported).size).toBeGreaterThan(20);
  expect(imported.filter((name) => !known.includes(name))).toEqual([]);
});

it("lists in each function's folder what is deployed from it", () => {
  for (const folder of FOLDERS.slice(1)) {
    expect(namesIn(folder)).toEqual(expect.arrayContaining(["onnxruntime-node", "@aws-sdk/client-s3"]));
    expect(namesIn(folder)).not.toContain("commander");
  }
});

it.each(FOLDERS)(
  "gives each package of %s its locked version, its address and a licence's text",
  (folder) => {
    const locked = Object.entries(JSON.parse(read("package-lock.json")).packages).map(
      ([path, { name, version }]) => `pkg:npm/${name ?? path.split("node_modules/").at(-1)}@${version}`,
    );
    const sections = read(`${folder}/licences.txt`).split(/^== /m);
    for (const { name, version, purl } of componentsIn(folder)) {
      expect(locked).toContain(decodeURIComponent(purl));
      expect(
        sections.find((text) => text.startsWith(`${name} ${version} `)),
        name,
      ).toMatch(/\bAS.IS\b|public domain/i);
    }
  },
);
