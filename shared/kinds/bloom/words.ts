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
  for (const { 0: written, index: start } of text.matchAll(WORD)) {
    const key = wordKey(written);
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
