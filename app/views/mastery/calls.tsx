import type { VNode } from "preact";
import { type Call, SURE_ENOUGH } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import { Spoken } from "../parts/layout.tsx";
import { capitalised, percent, shownMastery } from "../words.ts";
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

export function masteryChance(mastery: number): string {
  return percent(shownMastery(mastery));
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
