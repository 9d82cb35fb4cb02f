import type { VNode } from "preact";
import type { AdaptiveChecks } from "../../../shared/kinds/topic-bank/checks.ts";
import { MIN_TRAJECTORIES } from "../../../shared/kinds/topic-bank/settings.ts";
import { type Choice, situationsOf } from "../../../shared/kinds/topic-bank/situations.ts";
import { counted } from "../../../shared/tables/names.ts";
import { NetworksView } from "../../views/inspection/adaptive-checks.tsx";
import { Section } from "../../views/parts/layout.tsx";
import { download } from "../api.ts";
import { Problem, useAction } from "../requests.tsx";
import type { PanelProps } from "../tabs.tsx";
import { choiceFiles, saveChoices } from "./save.ts";
import { newSitting, useSitting } from "./sitting.ts";
import { SituationCard } from "./situation-card.tsx";

const LEAD =
  "These students are imagined. Lead each through one topic as you would, and the test learns to choose like you. " +
  "About 100 choices are usually enough.";

export function TeachingPanel({ followed }: PanelProps): VNode {
  const { dataset } = followed.inspection;
  const checks = followed.inspection.release?.checks as AdaptiveChecks;
  const [sitting, keep] = useSitting(dataset, checks);
  const { setting, choices } = sitting;
  const { busy, error, run } = useAction([choices.length]);
  const situation = situationsOf(setting, choices)[choices.length];
  const hasBoth = [checks.difficultyNetwork, checks.topicNetwork].every(
    ({ labels }) => labels === "teacher-labelled",
  );
  const lacking = (hasBoth ? 1 : MIN_TRAJECTORIES) - situation.student;
  const change = (next: readonly Choice[]): unknown => busy || keep({ setting, choices: next });
  const save = (): Promise<void> =>
    run(async () => {
      const { afterRun } = await saveChoices(dataset, sitting);
      keep(newSitting(checks));
      followed.expectRun(afterRun);
    });
  return (
    <>
      <Section title="Teach the test your way" lead={LEAD}>
        <SituationCard
          situation={situation}
          setting={setting}
          onChoice={(choice) => change([...choices, choice])}
        />
        <div class="actions">
          <button type="button" class="primary" disabled={busy || lacking > 0} onClick={save}>
            Save and train
          </button>
          <button type="button" disabled={choices.length === 0} onClick={() => change(choices.slice(0, -1))}>
            Take back the last
          </button>
          {error && (
            <button type="button" onClick={() => choiceFiles(sitting).forEach(download)}>
              Download the choices
            </button>
          )}
        </div>
        <p class="note">
          {counted(choices.length, "choice")} not saved yet.
          {lacking > 0 && ` Finish the topic for ${counted(lacking, "more student")} to save them.`}
        </p>
        <Problem error={error} />
      </Section>
      <NetworksView checks={checks} />
    </>
  );
}
