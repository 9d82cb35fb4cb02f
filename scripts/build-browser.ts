import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { BROWSERS, sourcesOf } from "./build-web.ts";

/** Takes `name.web.ts` where one lies beside `name.ts`. */
const webVariants: Plugin = {
  name: "web-variants",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) => {
      const variant = join(resolveDir, path.replace(/\.ts$/, ".web.ts"));
      return existsSync(variant) ? { path: variant } : undefined;
    }),
};

/** Writes `<outDir>/browser`, the library for browsers, and gives its sources. Importing a module of Node's fails it. */
export async function buildBrowserLibrary(outDir: string): Promise<string[]> {
  const outdir = join(outDir, "browser");
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: { library: "app/library/browser.ts" },
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    target: BROWSERS,
    external: ["onnxruntime-web"],
    // The readers' `Buffer` becomes that of the package of the same name, and no global is set.
    inject: ["app/library/buffer.ts"],
    plugins: [webVariants],
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    metafile: true,
    logLevel: "warning",
  });
  return sourcesOf(metafile);
}
