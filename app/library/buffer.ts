// biome-ignore lint/performance/noBarrelFile: the browser's build injects this wherever the global is used.
export { Buffer } from "buffer/index.js";
