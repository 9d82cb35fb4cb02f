import { randomNormal } from "d3-random";
import { drawByLogWeight, type Random } from "../../../../numerics/random.ts";
import { mean, sum } from "../../../../numerics/statistics.ts";
import { logNormal } from "../../methods/bayes/sampling.ts";

/** The mean of normal values with this spread, under a normal prior. */
export function drawEffect(
  random: Random,
  [centre, priorSpread]: readonly number[],
  values: readonly number[],
  spread: number,
): number {
  const precision = priorSpread ** -2 + values.length / spread ** 2;
  return randomNormal.source(random)(
    (centre / priorSpread ** 2 + sum(values) / spread ** 2) / precision,
    precision ** -0.5,
  )();
}

/**
 * A quiz's new items may all be harder or easier than the course's, or a hard quiz would pass for forgetting. Most
 * quizzes are not, or steady growth would pass for ever easier quizzes. Teachers raise the bar more often than they
 * lower it, and mostly in the latest quizzes, which also weigh most on the standing now.
 * Centres and spreads are in logits.
 */
function quizKinds(lateness: number): Record<"share" | "centre" | "spread", number>[] {
  const harder = 0.8 * lateness ** 3;
  return [
    { share: 0.92 - harder, centre: 0, spread: 0.05 },
    { share: 0.08, centre: 0, spread: 1 },
    { share: harder, centre: -0.9, spread: 0.5 },
  ];
}

/**
 * What a quiz adds to its new items, from how much easier each is than expected. Items vary by `spread`.
 * `lateness` runs from 0 at the first quiz towards 1 at the last.
 */
export function drawQuizEasiness(
  random: Random,
  offsets: readonly number[],
  spread: number,
  lateness: number,
): number {
  if (offsets.length === 0) return 0;
  const kinds = quizKinds(lateness);
  const logWeights = kinds.map(
    (kind) =>
      Math.log(kind.share) +
      logNormal(mean(offsets), kind.centre, Math.hypot(kind.spread, spread / Math.sqrt(offsets.length))),
  );
  const kind = kinds[drawByLogWeight(random, logWeights)];
  return drawEffect(random, [kind.centre, kind.spread], offsets, spread);
}
