import { clamp } from "../../shared/numerics/statistics.ts";

// Made at first use, since `Intl` would add a twentieth to a short command.
let numbers: Intl.NumberFormat | undefined;
let lists: Intl.ListFormat | undefined;

export function number(value: number): string {
  numbers ??= new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
  return numbers.format(value).replace("-", "−");
}

export function fixed(value: number | null | undefined, decimals = 2): string {
  if (value === null || value === undefined) return "–";
  return value
    .toFixed(decimals)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
}

export function threeDecimals(value: number): string {
  return fixed(value, 3);
}

export function pValue(p: number): string {
  return p < 0.001 ? "< 0.001" : fixed(p, 3);
}

export function signed(value: number): string {
  return `${value > 0 ? "+" : ""}${number(value)}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** A model is never certain, so its probabilities never read as 0% or 100%. */
export function chance(probability: number): string {
  return percent(clamp(probability, 0.01, 0.99));
}

/** Rounded towards an even chance, so that an uncertain 0.697 never reads as the 0.70 of a mastered skill, and nothing as 0 or 1. */
export function shownMastery(mastery: number): number {
  return clamp(0.5 + Math.trunc(Number(((mastery - 0.5) * 100).toFixed(4))) / 100, 0.01, 0.99);
}

/** "A, B and C". Names that hold a comma or an "and" themselves are set apart by semicolons instead. */
export function listed(names: readonly string[]): string {
  lists ??= new Intl.ListFormat("en-GB");
  return names.some((name) => /,| and /.test(name)) ? names.join("; ") : lists.format(names);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalised(text).replace(/\.?$/, ".");
}

/** "logLikelihood" and "log-likelihood" both become "Log likelihood". */
export function spelledOut(key: string): string {
  if (/^(aic|bic|srmsr|rmsea2)$/.test(key)) return key.toUpperCase();
  return capitalised(
    key
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .replaceAll("-", " ")
      .toLowerCase(),
  );
}

/** What to call a student: by name, or else by id. */
export function nameOf({ id, name }: { readonly id: string; readonly name?: string }): string {
  return name ?? id;
}

/** "2 March 2026", which nobody can read as another month. */
export function dayOf(date: Date): string {
  return date.toLocaleDateString("en-GB", { dateStyle: "long" });
}

/** A name cut to fit beside an axis. */
export function shortened(name: string, maxLetters = 18): string {
  const letters = [...name];
  return letters.length > maxLetters ? `${letters.slice(0, maxLetters - 1).join("")}…` : name;
}
