import puppeteer from "puppeteer-core";
import { findProgram } from "./chromium.ts";

/** Keeps the browser itself from calling out. Whatever still tries can look up no name. */
const PREFERENCES = {
  "app.update.enabled": false,
  "app.normandy.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "extensions.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
};

/** Playwright drives only its own build of Firefox, so the system's is driven over WebDriver BiDi. */
export function launchFirefox() {
  const executablePath = findProgram(["firefox-esr", "firefox"]);
  if (!executablePath) throw new Error("Firefox is not on the PATH. Install firefox-esr.");
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: PREFERENCES,
    timeout: 90_000,
  });
}
