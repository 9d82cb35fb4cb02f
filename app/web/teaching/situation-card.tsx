import type { VNode } from "preact";
import { DIFFICULTY_COUNT, EASIEST } from "../../../shared/kinds/topic-bank/bank.ts";
import type { Choice, Setting, Situation } from "../../../shared/kinds/topic-bank/situations.ts";
import type { Turn } from "../../../shared/kinds/topic-bank/trajectory.ts";
import { range } from "../../../shared/numerics/statistics.ts";
import { percent } from "../../views/words.ts";

interface Props {
  readonly situation: Situation;
  readonly setting: Setting;
  readonly onChoice: (choice: Choice) => void;
}

export function SituationCard({ situation, setting, onChoice }: Props): VNode {
  const { student, turns, relatedScore, canFinish, canGoOn } = situation;
  // A button that is out of reach keeps the keyboard's place, and a double click is one choice.
  const button = (choice: Choice, label: string, isOpen: boolean): VNode => (
    <button
      type="button"
      aria-disabled={!isOpen}
      onClick={({ detail }) => isOpen && detail < 2 && onChoice(choice)}
    >
      {label}
    </button>
  );
  return (
    <div class="card question">
      <h3>Which difficulty would you ask next?</h3>
      <div class="fields">
        {range(DIFFICULTY_COUNT).map((step) => button(EASIEST + step, String(EASIEST + step), canGoOn))}
        {button("finish", "Finish the topic", canFinish)}
      </div>
      <div aria-live="polite">
        <p>
          <strong>Student {student + 1}</strong>
          {relatedScore !== undefined && `, who has ${percent(relatedScore)} right in related topics`}
        </p>
        <ol>
          {turns.map((turn, at) => (
            <li>{at === turns.length - 1 ? <strong>{turnInWords(turn)}</strong> : turnInWords(turn)}</li>
          ))}
        </ol>
      </div>
      <p class="note">1 is the easiest. A topic usually has {setting.recommended} items.</p>
    </div>
  );
}

function turnInWords({ difficulty, score, deviation }: Turn): string {
  const pace = deviation === 0 ? "" : deviation > 0 ? ", slowly" : ", quickly";
  return `Difficulty ${difficulty}: ${score ? "right" : "wrong"}${pace}`;
}
