import { sessionOn } from "../../shared/network/onnx-session.ts";
import { fetchedFolder, loadExport, type Platform } from "./exported.ts";
import { modelOf } from "./model.ts";
import type { Kind, LoadOptions, Model, ModelSource } from "./types.ts";

// biome-ignore lint/performance/noBarrelFile: this is the package's entry.
export { InputError } from "../../shared/contracts/errors.ts";
export { bloom } from "./queries.ts";
export type * from "./types.ts";

const BROWSER: Platform = {
  folderAt: (address) => fetchedFolder(new URL(address, globalThis.document?.baseURI ?? location.href)),
  async runtime() {
    const runtime = await import("onnxruntime-web/wasm");
    return (onnx) => sessionOn(runtime, onnx);
  },
};

/** Opens what `skillscope export` wrote, with onnxruntime-web. Bad input throws InputError. */
export async function load<Of extends Kind = Kind>(
  source: ModelSource,
  options?: LoadOptions<Of>,
): Promise<Model<Of>> {
  return (await modelOf(await loadExport(BROWSER, source, options?.kind))) as Model<Of>;
}
