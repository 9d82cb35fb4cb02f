import { nameKey } from "../../tables/names.ts";

export type LevelCount = 6 | 4 | 2;

const NAMES = ["remember", "understand", "apply", "analyze", "evaluate", "create"];
/** The names of 2001, then those of 1956, whose synthesis became create and moved above evaluation. */
const NAME_PATTERNS = [
  /^(?:remember(?:ing)?|knowledge|recall)$/,
  /^(?:understand(?:ing)?|comprehension|comprehend)$/,
  /^(?:apply(?:ing)?|application)$/,
  /^(?:analy[sz](?:e|ing)|analysis)$/,
  /^(?:evaluat(?:e|ing)|evaluation)$/,
  /^(?:creat(?:e|ing|ion)|synthesis|synthesi[sz]e)$/,
];
/** "3", "L3", "Level 3", "apply", "3 - Apply", "Apply (3)" and "apply or higher". */
const WRITTEN_LEVEL =
  /^(?:(?:level|btl?|bl|[lck])? ?([1-6])(?:[.,]0+)?\+?)?[ .:(–-]*([a-z]+)?(?: or higher)?\)?(?: ?\(([1-6])\))?$/;

export const LEVEL_REMEDY = `Write 1 to 6, or one of ${NAMES.join(", ")}.`;

/** With fewer than six levels, the last stands for itself and all above it. */
export function mergeLevel(level: number, count: number): number {
  return Math.min(level, count);
}

export function levelNames(count: number): string[] {
  return NAMES.slice(0, count).map((name, index) =>
    index === count - 1 && count < 6 ? `${name} or higher` : name,
  );
}

/** From 1 to 6, or undefined for text that names no level, or two different ones. */
export function parseLevel(text: string): number | undefined {
  const [, before, name, after] = WRITTEN_LEVEL.exec(nameKey(text).replace(/\.$/, "")) ?? [];
  const digit = Number(before ?? after) || undefined;
  if (name === undefined) return digit;
  const named = NAME_PATTERNS.findIndex((pattern) => pattern.test(name)) + 1;
  const agrees = digit === undefined || digit === named || (digit >= 5 && named >= 5);
  return named > 0 && agrees ? named : undefined;
}
