/**
 * Phrases that point to the same levels. Phrases are separated by commas; in a phrase, `a|b` is either
 * word and `..` is a gap of up to ten words within the sentence. Spelling is American.
 */
export interface CueGroup {
  /**
   * Log odds added to levels 1 to 6. A demanding question often contains an easy task too, but an easy one
   * seldom contains a demanding task, so a cue lends a little to the levels above its own.
   */
  readonly odds: readonly [number, number, number, number, number, number];
  readonly phrases: string;
}
