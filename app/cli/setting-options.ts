import { type Command, InvalidArgumentError, Option } from "commander";
import * as z from "zod";
import { commonSettings } from "../../shared/contracts/settings.ts";
import { bloomSettings } from "../../shared/kinds/bloom/settings.ts";
import { gradesSettings } from "../../shared/kinds/grades/settings.ts";
import { masterySettings } from "../../shared/kinds/mastery/settings.ts";
import { adaptiveSettings } from "../../shared/kinds/topic-bank/settings.ts";
import { columnSettings, parseColumnOption, ROLES, type Role } from "../../shared/tables/reading.ts";

const GROUPS = {
  "Options:": commonSettings,
  "For reading responses or a gradebook:": columnSettings,
  "For a mastery dataset:": masterySettings,
  "For a gradebook:": gradesSettings,
  "For Bloom's levels:": bloomSettings,
  "For an adaptive bank:": adaptiveSettings,
};

const SETTING_NAMES = new Set(Object.values(GROUPS).flatMap(({ shape }) => Object.keys(shape)));

/** An option for each setting, so that the command line and `settings.json` cannot drift apart. */
export function addSettingOptions(command: Command): Command {
  const added = new Set<string>();
  for (const [heading, { shape }] of Object.entries(GROUPS)) {
    for (const [name, schema] of Object.entries<z.ZodType>(shape)) {
      if (!added.has(name)) command.addOption(settingOption(name, schema).helpGroup(heading));
      added.add(name);
    }
  }
  return command;
}

/** The default is left to the schema, so that an option not given does not override `settings.json`. */
export function settingOption(name: string, schema: z.ZodType): Option {
  const fallback = schema.safeParse(undefined).data;
  const help = `${schema.description}${fallback ? ` (default: ${fallback})` : ""}`;
  const inner = schema instanceof z.ZodDefault || schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  if (inner instanceof z.ZodBoolean) return new Option(flag, help);
  if (inner instanceof z.ZodRecord)
    return new Option(`${flag.replace(/s$/, "")} <title=role>`, help).argParser(addColumn);
  if (inner instanceof z.ZodArray) {
    return new Option(`${flag.replace(/s$/, "")} <${name === "missing" ? "codes" : "name"}>`, help).argParser(
      (text, earlier: string[] = []) => [...earlier, ...text.split(",").map((each) => each.trim())],
    );
  }
  const isText = inner instanceof z.ZodString || inner instanceof z.ZodEnum;
  const placeholder = inner instanceof z.ZodEnum ? inner.options.join("|") : isText ? "text" : "number";
  return new Option(`${flag} <${placeholder}>`, help).argParser((text) => {
    const parsed = schema.safeParse(isText || text.trim() === "" ? text : Number(text));
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(parsed.error.issues[0].message);
  });
}

function addColumn(text: string, earlier: Record<string, Role> = {}): Record<string, Role> {
  const named = parseColumnOption(text);
  if (named) return { ...earlier, ...named };
  throw new InvalidArgumentError(`Write a column's title, "=" and one of ${ROLES.join(", ")}.`);
}

/** The options that correct how a file is read, for a command that takes no other settings. */
export function withColumnOptions(command: Command, { shape }: z.ZodObject = columnSettings): Command {
  for (const [name, schema] of Object.entries<z.ZodType>(shape))
    command.addOption(settingOption(name, schema));
  return command;
}

/** The settings that were given as options, under their names in `settings.json`. */
export function givenSettings({
  method,
  column,
  ...options
}: Record<string, unknown>): Record<string, unknown> {
  const given = Object.entries({ ...options, methods: method, columns: column });
  return Object.fromEntries(given.filter(([name, value]) => SETTING_NAMES.has(name) && value !== undefined));
}
