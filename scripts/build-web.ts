import { createHash } from "node:crypto";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { sourcesOf } from "./inventory.ts";

/** A script or style sheet, with the source expression that lets a Content-Security-Policy allow it inline. */
export interface BrowserBundle {
  readonly text: string;
  readonly hash: string;
}

/**
 * Replaces each `*.embedded.ts` module with the values that it exports. Such a module bundles browser code
 * when it is imported, so it works as it stands under tsx and vitest, and a build carries only the result.
 */
export const embedWebAssets: Plugin = {
  name: "embed-web-assets",
  setup(bundler): void {
    bundler.onLoad({ filter: /\.embedded\.ts$/ }, async ({ path }) => {
      const values: object = await import(pathToFileURL(path).href);
      return { contents: JSON.stringify({ ...values }), loader: "json" };
    });
  },
};

/** What has gone into the bundles for browsers, which reach the program as text that esbuild cannot see into. */
export const browserSources: string[] = [];

export async function bundleForBrowser(entry: URL): Promise<BrowserBundle> {
  const { outputFiles, metafile } = await build({
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["chrome111", "firefox115", "safari16.4"],
    plugins: [embedWebAssets],
  });
  browserSources.push(...sourcesOf(metafile));
  const [{ text }] = outputFiles;
  return { text, hash: `'sha256-${createHash("sha256").update(text).digest("base64")}'` };
}
