import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const BASE = ["shared/contracts", "shared/numerics"];
const TOOLS = [...BASE, "shared/network", "shared/tables", "shared/adaptive-testing"];
const KINDS = readdirSync("shared/kinds").map((kind) => `shared/kinds/${kind}`);
const SHARED = [...TOOLS, ...KINDS, "shared/storage", "shared/pipeline"];

/** What each part may import, beside itself. */
const ALLOWED: Readonly<Record<string, readonly string[]>> = {
  "shared/contracts": [],
  "shared/numerics": [],
  "shared/storage": ["shared/contracts"],
  "shared/network": BASE,
  "shared/tables": BASE,
  "shared/adaptive-testing": [...BASE, "shared/tables"],
  ...Object.fromEntries(KINDS.map((kind) => [kind, TOOLS])),
  "shared/pipeline": [...SHARED, "package.json"],
  "app/views": [...SHARED, "app/reports"],
  "app/reports": [...SHARED, "app/views"],
  functions: [...SHARED, "app/views", "app/reports", "package.json"],
  infra: ["shared/contracts", "shared/pipeline", "functions", "scripts"],
  app: [...SHARED, "app/views", "app/reports", "functions", "package.json"],
};

/** Numerical code is given its data, its randomness and its time. */
const PURE = [...BASE, "shared/adaptive-testing", ...KINDS];
const IMPURE = /\bMath\.random\(|\bDate\.now\(|new Date\(|\bprocess\.env\b|from "(node:fs|@aws-sdk)/;

const partOf = (path: string): string =>
  path.match(/^(?:shared\/(?:kinds\/)?|app\/(?=views|reports))?[^/]+/)?.[0] ?? path;

/** Simulations and studies depend on the rest of a kind, never the reverse. */
const isExperiment = (path: string): boolean => /\/(simulation|study)\//.test(path);

function faultsIn(path: string): string[] {
  const part = partOf(path);
  if (!ALLOWED[part]) return [`${path}: ${part} has no place among the layers`];
  const source = readFileSync(path, "utf8");
  const imported = [...source.matchAll(/\b(?:from|import)\s*\(?\s*"(\.[^"]+)"/g)].map(([, specifier]) =>
    posix.join(posix.dirname(path), specifier),
  );
  if (path.startsWith("shared/") && !isExperiment(path) && imported.some(isExperiment))
    return [`${path}: only a simulation or a study may import one`];
  const faults = imported
    .map(partOf)
    // An embedded module runs while building, and only its values are shipped.
    .filter((target) => !(target === "scripts" && path.endsWith(".embedded.ts")))
    .filter((target) => target !== part && !ALLOWED[part].includes(target))
    .map((target) => `${path}: ${part} may not import ${target}`);
  const impurity = PURE.includes(part) && IMPURE.exec(source);
  return impurity ? [...faults, `${path}: numerical code may not use ${impurity[0]}`] : faults;
}

const files = ["app", "functions", "infra", "shared"]
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => `${folder}/${name}`),
  )
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.tsx?$/.test(path));
const faults = files.flatMap(faultsIn);
console.log(faults.length === 0 ? `Imports run one way in ${files.length} files.` : faults.join("\n"));
process.exitCode = faults.length === 0 ? 0 : 1;
