import { InputError } from "../contracts/errors.ts";
import type { SourceFile } from "../contracts/files.ts";
import { parseJson } from "../tables/json.ts";

export function settingsFileOf(settings: object): SourceFile {
  return { name: "settings.json", bytes: Buffer.from(`${JSON.stringify(settings, null, 2)}\n`) };
}

/** The settings as typed, under the names that the schemas use: `--min-items` and `minItems` are one. */
export function readSettingsFile(file: SourceFile | undefined): Record<string, unknown> {
  if (!file) return {};
  const parsed = parseJson(file, "bad-settings");
  if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed)) {
    throw new InputError("bad-settings", 'Settings are one JSON object, such as {"seed": 1}.', {
      file: file.name,
    });
  }
  return Object.fromEntries(
    Object.entries(parsed).map(([key, value]) => {
      const name = key
        .replace(/^--/, "")
        .replace(/[-_]([a-z])/g, (_, letter: string) => letter.toUpperCase());
      return name === "method" || name === "methods" ? ["methods", [value].flat()] : [name, value];
    }),
  );
}
