import { chmod, cp, readdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { buildAws, standardDecoder } from "./build-aws.ts";
import { buildBrowserLibrary } from "./build-browser.ts";
import { embedWebAssets, sourcesOf } from "./build-web.ts";
import { writeInventory } from "./inventory.ts";

const outdir = process.argv[2] ?? "dist";

// Bundled, because reading a dependency's hundreds of files would take longer than diagnosing a class.
const { metafile } = await build({
  entryPoints: {
    cli: "app/cli/main.ts",
    worker: "app/local/worker.ts",
    "request-worker": "app/server/request-worker.ts",
    library: "app/library.ts",
    "library-worker": "app/library/worker.ts",
  },
  outdir,
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20.19",
  external: ["onnxruntime-node", "tinypool", "@tensorflow/*"],
  mainFields: ["module", "main"],
  // The CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
  plugins: [embedWebAssets, standardDecoder],
  // Less text to parse at each start. Names stay, so that a stack can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
  logLevel: "warning",
});

const written = new Set(Object.keys(metafile.outputs).map((path) => resolve(path)));
for (const name of await readdir(outdir)) {
  if (name.endsWith(".js") && !written.has(resolve(outdir, name))) await rm(join(outdir, name));
}
await chmod(join(outdir, "cli.js"), 0o755);
await rm(join(outdir, "examples"), { recursive: true, force: true });
await cp("examples", join(outdir, "examples"), { recursive: true });
const others = await Promise.all([buildAws(outdir), buildBrowserLibrary(outdir)]);
await writeInventory(outdir, [...sourcesOf(metafile), ...others.flat()]);
