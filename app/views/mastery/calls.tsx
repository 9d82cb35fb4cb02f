import type { VNode } from "preact";
import { type Call, SURE_ENOUGH } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import { Spoken } from "../parts/layout.tsx";
import { capitalised, chance, percent } from "../words.ts";
import { fraction, type Score } from "./scores.ts";

export const CALLS: readonly Call[] = ["mastered", "uncertain", "not yet", "no evidence"];

const SYMBOLS: Readonly<Record<Call, string>> = {
  mastered: "✓",
  uncertain: "?",
  "not yet": "○",
  "no evidence": "–",
};

const MEANINGS: Readonly<Record<Call, string>> = {
  mastered: `${percent(SURE_ENOUGH)} likely or more`,
  uncertain: "in between",
  "not yet": `${percent(1 - SURE_ENOUGH)} or less`,
  "no evidence": "no item answered",
};

export function callClass(call: Call): string {
  return call.replace(" ", "-");
}

/** Rounded towards an even chance, so that an uncertain 69.7% never reads as the 70% of a mastered skill. */
export function masteryChance(mastery: number): string {
  return chance(0.5 + Math.trunc(Number(((mastery - 0.5) * 100).toFixed(4))) / 100);
}

export function CallSymbol({ call }: { call: Call }): VNode {
  return (
    <span class={`call ${callClass(call)}`} aria-hidden="true">
      {SYMBOLS[call]}
    </span>
  );
}

export function CallCell({ call, mastery, score }: { call: Call; mastery: number; score: Score }): VNode {
  return (
    <span class={`call cell ${callClass(call)}`}>
      <span aria-hidden="true">{SYMBOLS[call]}</span>
      <Spoken>{call}</Spoken>
      {call !== "no evidence" && (
        <>
          <span class="score"> {fraction(score)}</span>
          <small class="chance"> {masteryChance(mastery)}</small>
        </>
      )}
    </span>
  );
}

export function CallLegend(): VNode {
  return (
    <ul class="legend" aria-label="What the symbols mean">
      {CALLS.map((call) => (
        <li>
          <CallSymbol call={call} /> {capitalised(call)} <small>{MEANINGS[call]}</small>
        </li>
      ))}
    </ul>
  );
}
