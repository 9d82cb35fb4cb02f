import { existsSync } from "node:fs";
import { chmod, cp, readdir, rm, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError, quote } from "../../shared/contracts/errors.ts";

/** Writes a CDK project, or brings one up to this version. Its cdk.json is the user's, and is kept. */
export async function writeStackProject(template: string, folder: string): Promise<void> {
  await checkIsFree(folder);
  await rm(join(folder, "lambda"), { recursive: true, force: true });
  // Not by a filter on paths, which Node spells differently on Windows from one version to the next.
  for (const name of await readdir(template)) {
    await cp(join(template, name), join(folder, name), { recursive: true, force: name !== "cdk.json" });
  }
  await stageBundles(join(folder, "lambda"));
}

async function checkIsFree(folder: string): Promise<void> {
  if (!existsSync(folder) || ["app.cjs", "lambda/inference"].every((part) => existsSync(join(folder, part))))
    return;
  if ((await stat(folder)).isDirectory() && (await readdir(folder)).every((name) => name.startsWith(".")))
    return;
  throw new InputError("folder-in-use", `${quote(folder)} holds something else. Name a new or empty folder.`);
}

/** Makes each bundle in a folder ready for Lambda, whatever machine this is. */
export async function stageBundles(folder: string): Promise<void> {
  const runtime = createRequire(import.meta.url).resolve("onnxruntime-node");
  const common = createRequire(runtime).resolve("onnxruntime-common");
  // The package has binaries for every platform, and perhaps CUDA's: together, more than Lambda takes.
  const binaries = ["libonnxruntime.so.1", "onnxruntime_binding.node"].map(
    (file) => `bin/napi-v6/linux/x64/${file}`,
  );
  const packages = [
    { name: "onnxruntime-node", root: join(dirname(runtime), ".."), parts: ["dist", ...binaries] },
    { name: "onnxruntime-common", root: join(dirname(common), "../.."), parts: ["dist/cjs"] },
  ];
  for (const bundle of await readdir(folder)) {
    for (const { name, root, parts } of packages) {
      for (const part of ["package.json", ...parts]) {
        await cp(join(root, part), join(folder, bundle, "node_modules", name, part), { recursive: true });
      }
    }
  }
  // Lambda runs the code as another user, so a strict umask here would make it unreadable there.
  for (const path of await readdir(folder, { recursive: true })) await chmod(join(folder, path), 0o755);
}
