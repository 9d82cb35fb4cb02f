import { createHash, randomBytes } from "node:crypto";

/** Crockford's base 32, which has no I, L, O or U to misread. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/** A code is a hint at its dataset, its test's name and a secret of 55 bits, so no index of codes is needed. */
const LENGTHS = { hint: 2, test: 3, secret: 11 };
const CODE = new RegExp(`^[${ALPHABET}]{${LENGTHS.hint + LENGTHS.test + LENGTHS.secret}}$`);
const TEST_NAME = new RegExp(`^[${ALPHABET}]{${LENGTHS.test}}$`);

const base32 = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");

const hintAt = (dataset: string): string =>
  base32(createHash("sha256").update(dataset.normalize()).digest().subarray(0, LENGTHS.hint));

export const newTestName = (): string => base32(randomBytes(LENGTHS.test));

export const isTestName = (name: string): boolean => TEST_NAME.test(name);

export const newCode = (dataset: string, test: string): string =>
  hintAt(dataset) + test + base32(randomBytes(LENGTHS.secret));

/** A code as it was typed from paper, or undefined if it can be none. */
export function parseCode(typed: string): string | undefined {
  const code = typed.toUpperCase().replace(/[\s-]/g, "").replaceAll("O", "0").replace(/[IL]/g, "1");
  return CODE.test(code) ? code : undefined;
}

export const mayBelongTo = (code: string, dataset: string): boolean => code.startsWith(hintAt(dataset));

export const testOfCode = (code: string): string => code.slice(LENGTHS.hint, LENGTHS.hint + LENGTHS.test);
