/** Worst first. */
export const LETTERS = ["F", "E", "D", "C", "B", "A"].flatMap((letter) =>
  letter === "F" ? [letter] : [`${letter}-`, letter, `${letter}+`],
);

/** The middle of each letter's usual band of percentages. */
const PERCENTAGES: Readonly<Record<string, number>> = { A: 95, B: 85, C: 75, D: 65, E: 55, F: 45 };
const SIGN_PERCENTAGE = 10 / 3;

/** The letter grade in its standard spelling, so that "b −" is "B-". Undefined for other text. */
export function parseLetter(text: string): string | undefined {
  const letter = text
    .toUpperCase()
    .replace(/\s/g, "")
    .replace(/[−–—‐‑]/, "-");
  return LETTERS.includes(letter) ? letter : undefined;
}

export function letterPercentage(letter: string): number {
  const sign = letter.endsWith("+") ? 1 : letter.endsWith("-") ? -1 : 0;
  return PERCENTAGES[letter[0]] + sign * SIGN_PERCENTAGE;
}
