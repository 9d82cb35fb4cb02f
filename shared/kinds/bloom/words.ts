export interface Word {
  /** Lower case and American. Every number is "0". */
  readonly key: string;
  readonly start: number;
  readonly end: number;
  /** What the punctuation before it begins. */
  readonly opens: "sentence" | "clause" | "nothing";
}

/** Chinese and Japanese have no spaces, so each ideograph counts as a word. */
const WORD = /\p{sc=Han}|(?:[^\P{L}\p{sc=Han}]\p{M}*)+(?:['’]\p{L}+)?|\p{N}+(?:[.,]\p{N}+)*/gu;
/** The same on ASCII, where it is several times as quick. */
const ASCII_WORD = /[A-Za-z]+(?:'[A-Za-z]+)?|\d+(?:[.,]\d+)*/g;
const SENTENCE_BREAK = /[?!\n:•。？]|\.(?!$)/;
const CLAUSE_BREAK = /[,;()–—]| - /;
/** The "1" of "1." and the "a" of "(a)", which number a question or its parts. */
const LIST_LABEL = /^(?:0|[a-hq]|[iv]{1,3})$/;

/** Question banks export HTML. */
const MARKUP = /<\/?[a-z][a-z\d]*(?: [\w-]+="[^"<]*")* ?\/?>|&(?:[a-z]{2,6}|#\d+);/gi;
const BLOCK_TAG = /^<\/?(?:p|br|div|li)\b/i;

/** Blanks of the same length keep each word's position. */
export function withoutMarkup(marked: string): string {
  return marked.replace(MARKUP, (tag) => (BLOCK_TAG.test(tag) ? "\n" : " ").repeat(tag.length));
}

export function splitWords(marked: string): Word[] {
  const text = withoutMarkup(marked);
  const words: Word[] = [];
  let previousEnd = 0;
  let opens: Word["opens"] = "sentence";
  const pattern = /[^\0-\x7f]/.test(text) ? WORD : ASCII_WORD;
  for (let found = pattern.exec(text); found !== null; found = pattern.exec(text)) {
    const start = found.index;
    const written = found[0];
    const key = knownKeys.get(written) ?? learnKey(written);
    const gap = text.slice(previousEnd, start);
    previousEnd = start + written.length;
    if (gap !== " " && opens !== "sentence") {
      opens = SENTENCE_BREAK.test(gap) ? "sentence" : CLAUSE_BREAK.test(gap) ? "clause" : "nothing";
    }
    if (
      opens !== "nothing" &&
      LIST_LABEL.test(key) &&
      /^\d?[.):]/.test(text.slice(previousEnd, previousEnd + 2))
    ) {
      opens = "sentence";
      continue;
    }
    words.push({ key, start, end: previousEnd, opens });
    opens = "nothing";
  }
  return words;
}

const MAX_KNOWN_KEYS = 50_000;
/** From this length V8 keeps a word as a view, which would hold its whole question in memory. */
const MIN_VIEW_LENGTH = 13;
/** One string for all of a word's occurrences also spares every later look-up from hashing it again. */
const knownKeys = new Map<string, string>();

function learnKey(written: string): string {
  if (knownKeys.size >= MAX_KNOWN_KEYS) knownKeys.clear();
  const key = wordKey(written);
  if (written.length < MIN_VIEW_LENGTH) knownKeys.set(written, key);
  return key;
}

export function wordKey(written: string): string {
  const lower = written.toLowerCase();
  const plain = /^[a-z]+$/.test(lower) ? lower : otherKey(lower);
  return plain.length >= 6 && /is[ei]|ys[ei]|judge/.test(plain)
    ? plain.replace(/([iy])s(e[ds]?|ing)$/, "$1z$2").replace("judgement", "judgment")
    : plain;
}

function otherKey(lower: string): string {
  const plain = lower.normalize("NFKC").replace("’", "'");
  return /^\p{N}/u.test(plain) ? "0" : plain;
}
