import { describe, expect, it } from "vitest";
import { stackOptionsSchema } from "../../infra/options.ts";

describe("options", () => {
  const accepts = (options: object) => stackOptionsSchema.safeParse(options).success;

  it("take a time zone only by its name in the IANA database", () => {
    const real = [...Intl.supportedValuesOf("timeZone"), "UTC", "Asia/Kolkata", "Etc/GMT+5", "US/Eastern"];
    expect(real.filter((timeZone) => !accepts({ timeZone }))).toEqual([]);
    const wrong = ["Europe/Pariss", "Paris", "europe/paris", "Europe/PARIS", "PST", "+01:00", "UTC+1", ""];
    expect(wrong.filter((timeZone) => accepts({ timeZone }))).toEqual([]);
  });

  it("take only origins that a browser could send", () => {
    expect(accepts({ allowedOrigins: ["https://a.example.org:8443", "http://localhost:3000"] })).toBe(true);
    const endings = ["/", "/class", ":443", "?a"].map((ending) => `https://a.example.org${ending}`);
    const wrong = [
      ...endings,
      "https://A.example.org",
      "https://*.example.org",
      "ftp://example.org",
      "example.org",
    ];
    expect(wrong.filter((origin) => accepts({ allowedOrigins: [origin] }))).toEqual([]);
  });
});
