import { bundleForBrowser } from "../../../scripts/build-web.ts";

export const [takeStyles, takeScript] = await Promise.all([
  bundleForBrowser(new URL("./take.css", import.meta.url)),
  bundleForBrowser(new URL("./in-browser.tsx", import.meta.url)),
]);
