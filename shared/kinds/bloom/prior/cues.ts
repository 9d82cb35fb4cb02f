import { argmax } from "../../../numerics/statistics.ts";
import { findOptions } from "../options.ts";
import type { Word } from "../words.ts";
import { withCalculation } from "./calculation.ts";
import { type Cue, type CueGroup, findPhrases } from "./phrases.ts";
import { withShape } from "./shapes.ts";

/** A second cue of one group says little that the first did not. */
const REPEAT_STRENGTH = 0.3;
const STEP_STRENGTH = 0.6;
const TASK_ODDS = 2.5;

/** What the prior sees in a question. A verb among the options asks nothing, so those count only by their form. */
export function findCues(text: string, words: readonly Word[]): Cue[] {
  const options = findOptions(text);
  const isStem = ({ start }: Word): boolean => !options || start < options.start || start >= options.end;
  const stem = options ? words.filter(isStem) : words;
  if (stem.length === 0) return [];
  const shaped = withShape(text, stem, findPhrases(stem), options);
  const cues = weakenSteps(withCalculation(text, stem, shaped, options));
  if (options === undefined) return weakenRepeats(cues);
  const positions = words.flatMap((word, at) => (isStem(word) ? [at] : []));
  const placed = cues.map((cue) => ({ ...cue, words: cue.words.map((at) => positions[at]) }));
  return weakenRepeats(placed);
}

/** In "Define a tariff and critique the case for one", the lesser task is a step towards the greater. */
function weakenSteps(cues: readonly Cue[]): readonly Cue[] {
  if (cues.length < 2) return cues;
  const levelOf = ({ group }: Cue): number => argmax(group.odds);
  const isTask = (cue: Cue): boolean =>
    cue.isVerb === true && cue.strength * cue.group.odds[levelOf(cue)] >= TASK_ODDS;
  const highest = Math.max(...cues.filter(isTask).map(levelOf));
  return cues.map((cue) =>
    cue.isVerb && levelOf(cue) < highest ? { ...cue, strength: cue.strength * STEP_STRENGTH } : cue,
  );
}

function weakenRepeats(cues: readonly Cue[]): Cue[] {
  const seen = new Map<CueGroup, number>();
  return cues
    .toSorted((a, b) => b.strength - a.strength)
    .map((cue) => {
      const earlier = seen.get(cue.group) ?? 0;
      seen.set(cue.group, earlier + 1);
      return earlier === 0 ? cue : { ...cue, strength: cue.strength * REPEAT_STRENGTH ** earlier };
    });
}
