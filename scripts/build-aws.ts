import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { type Bundle, exportName, FUNCTION_NAMES, FUNCTIONS } from "../infra/functions.ts";
import { embedWebAssets, sourcesOf } from "./build-web.ts";
import { writeInventory } from "./inventory.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CDK_PACKAGES = ["aws-cdk", "aws-cdk-lib", "cdk-nag", "constructs"];

/** Native code cannot be bundled, so these are copied beside each bundle when it is staged. */
const STAGED_BESIDE = ["onnxruntime-node", "onnxruntime-common"].map(
  (name) => `node_modules/${name}/package.json`,
);

/** Node's own TextDecoder loses the euro sign and curly quotes of Windows-1252, so the library gets a standard one. */
export const standardDecoder: Plugin = {
  name: "standard-decoder",
  setup: (bundler) =>
    bundler.onLoad({ filter: /ensure-string.lib.index\.js$/ }, async ({ path }) => ({
      contents: `import { TextDecoder } from "@exodus/bytes/encoding-lite.js";\n${await readFile(path, "utf8")}`,
    })),
};

/** The stack reads the table of routes and calls none, so it does without what they load when called. */
const withoutLazyModules: Plugin = {
  name: "without-lazy-modules",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\.tsx?$|^onnxruntime/ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    ),
};

/** CommonJS, because parts of the AWS SDK call `require`, which an ES module bundle lacks. */
const COMMON = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: "node",
  format: "cjs",
  logLevel: "warning",
} satisfies BuildOptions;

/** Writes `<folder>/<bundle>/index.cjs` for both bundles, and says what went into each. */
export async function bundleFunctions(folder: string): Promise<Record<Bundle, Metafile>> {
  const [inference, training] = await Promise.all([
    bundleOne(folder, "inference"),
    bundleOne(folder, "training"),
  ]);
  await cp(join(ROOT, "infra/trainer-image"), join(folder, "training"), { recursive: true });
  return { inference, training };
}

async function bundleOne(folder: string, bundle: Bundle): Promise<Metafile> {
  const exports = FUNCTION_NAMES.filter((name) => FUNCTIONS[name].bundle === bundle).map(
    (name) => `export { handler as ${exportName(name)} } from "./functions/${name}/lambda.ts";`,
  );
  const { metafile } = await build({
    ...COMMON,
    stdin: { contents: exports.join("\n"), resolveDir: ROOT },
    outfile: join(folder, bundle, "index.cjs"),
    target: "node20",
    plugins: [embedWebAssets, standardDecoder],
    external: ["onnxruntime-node", "@tensorflow/*"],
    // The SDK's ES modules can be shaken down to the few commands in use.
    mainFields: ["module", "main"],
    supported: { "dynamic-import": false },
    // Names stay, so that a logged stack can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    metafile: true,
  });
  await writeInventory(join(folder, bundle), [...sourcesOf(metafile), ...STAGED_BESIDE]);
  return metafile;
}

/** Writes `<outDir>/aws`: the CDK project that `skillscope stack` copies, less the ONNX runtime. Gives its sources. */
export async function buildAws(outDir: string): Promise<string[]> {
  const project = join(outDir, "aws");
  const [bundles, app] = await Promise.all([
    bundleFunctions(join(project, "lambda")),
    build({
      ...COMMON,
      entryPoints: ["infra/app.ts"],
      outfile: join(project, "app.cjs"),
      external: CDK_PACKAGES,
      plugins: [withoutLazyModules],
      metafile: true,
    }),
  ]);
  const cdk = await readJson("cdk.json");
  await writeJson(join(project, "cdk.json"), {
    ...cdk,
    app: "node app.cjs",
    // Options set in this checkout are its owner's, and must not become everyone's defaults.
    context: { ...cdk.context, skillscope: {}, stagedBundles: "lambda" },
  });
  // Exactly the versions that the stack was checked with.
  const versions = await Promise.all(
    CDK_PACKAGES.map(async (name) => [name, (await readJson(`node_modules/${name}/package.json`)).version]),
  );
  await writeJson(join(project, "package.json"), {
    name: "skillscope-stack",
    private: true,
    scripts: { synth: "cdk synth --quiet", deploy: "cdk deploy" },
    dependencies: Object.fromEntries(versions),
  });
  return [...Object.values(bundles), app.metafile].flatMap(sourcesOf);
}

async function readJson(path: string): Promise<{ version?: string; context?: object }> {
  return JSON.parse(await readFile(join(ROOT, path), "utf8"));
}

function writeJson(path: string, value: object): Promise<void> {
  return writeFile(path, `${JSON.stringify(value, null, 2)}\n`);
}
