import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Metafile, type Plugin } from "esbuild";

/** A script or style sheet, with the source expression that lets a Content-Security-Policy allow it inline. */
export interface BrowserBundle {
  readonly text: string;
  readonly hash: string;
  /** For the inventory. A build does not carry them. */
  readonly sources: readonly string[];
}

export const BROWSERS = ["chrome111", "firefox115", "safari16.4"];

const embeddedSources = new Map<string, string[]>();

/**
 * Replaces each `*.embedded.ts` module with the values that it exports. Such a module bundles browser code
 * when it is imported, so it works as it stands under tsx and vitest, and a build carries only the result.
 */
export const embedWebAssets: Plugin = {
  name: "embed-web-assets",
  setup(bundler): void {
    bundler.onLoad({ filter: /\.embedded\.ts$/ }, async ({ path }) => {
      const values: Record<string, BrowserBundle> = await import(pathToFileURL(path).href);
      embeddedSources.set(
        path,
        Object.values(values).flatMap(({ sources }) => sources),
      );
      const contents = JSON.stringify({ ...values }, (key, value) => (key === "sources" ? undefined : value));
      return { contents, loader: "json" };
    });
  },
};

/** The source files that left any code in a bundle, with those of the browser code that it carries as text. */
export function sourcesOf({ outputs }: Metafile): string[] {
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0))
    .flatMap((path) => [path, ...(embeddedSources.get(resolve(path)) ?? [])]);
}

export async function bundleForBrowser(entry: URL): Promise<BrowserBundle> {
  const { outputFiles, metafile } = await build({
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: BROWSERS,
    plugins: [embedWebAssets],
  });
  const [{ text }] = outputFiles;
  return {
    text,
    hash: `'sha256-${createHash("sha256").update(text).digest("base64")}'`,
    sources: sourcesOf(metafile),
  };
}
