import { dot, line, type PlotOptions, text } from "@observablehq/plot";
import type { VNode } from "preact";
import type { MesaPoint, QMatrixChecks, Suggestion } from "../../../shared/kinds/mastery/checks/checks.ts";
import { BLUE, MUTED } from "../palette.ts";
import { Chart } from "../parts/chart.tsx";
import { Flag, Section } from "../parts/layout.tsx";
import { usePortion } from "../parts/portion.tsx";
import { chance, fixed, listed, number } from "../words.ts";

function qMatrixFindings({
  inseparableSkills,
  hiddenSkills,
  thinSkills,
  separableProfiles,
}: QMatrixChecks): string[] {
  const { separable, total } = separableProfiles ?? { separable: 0, total: 0 };
  return [
    ...(separable < total
      ? [
          `The Q-matrix cannot separate all profiles: it tells ${number(separable)} of ${number(total)} apart, if an item needs all its skills.`,
        ]
      : []),
    ...inseparableSkills.map(
      (skills) => `${listed(skills)} are needed by exactly the same items, so they cannot be told apart.`,
    ),
    ...hiddenSkills.map(
      ({ skill, behind }) =>
        `${skill} never appears without ${listed(behind)}. An item on it alone would help.`,
    ),
    ...(thinSkills.length > 0 ? [`Fewer than three items measure ${listed(thinSkills)}.`] : []),
  ];
}

export function QMatrixView({ checks, skills }: { checks: QMatrixChecks; skills: readonly string[] }): VNode {
  const findings = qMatrixFindings(checks);
  const { shown, more } = usePortion(checks.suggestions, 9);
  return (
    <Section
      id="qmatrix"
      title="Q-matrix"
      lead={
        findings.length === 0 && "Every skill has at least three items and can be told apart from the others."
      }
    >
      <ul class="findings">
        {findings.map((finding) => (
          <li>
            <Flag>{finding}</Flag>
          </li>
        ))}
      </ul>
      <h3>Suggested corrections</h3>
      {shown.length === 0 ? (
        <p class="lead">None.</p>
      ) : (
        <>
          <p class="lead">
            None is applied: judge each by the item's content. PVAF is the share of an item's variance between
            profiles that a set of skills accounts for. The right set is usually where the line levels off.
          </p>
          <p class="note">{skills.map((skill, index) => `${index + 1} = ${skill}`).join(" · ")}</p>
        </>
      )}
      <div class="cards roomy">
        {shown.map((suggestion) => (
          <SuggestionCard suggestion={suggestion} skills={skills} />
        ))}
      </div>
      {more}
    </Section>
  );
}

function SuggestionCard({
  suggestion,
  skills,
}: {
  suggestion: Suggestion;
  skills: readonly string[];
}): VNode {
  const { item, current, suggested, currentPvaf, suggestedPvaf, probability, mesa } = suggestion;
  const added = suggested.filter((skill) => !current.includes(skill));
  const dropped = current.filter((skill) => !suggested.includes(skill));
  const changes = [
    added.length > 0 && `add ${listed(added)}`,
    dropped.length > 0 && `drop ${listed(dropped)}`,
  ];
  return (
    <div class="card">
      <h4>
        {item}: {changes.filter(Boolean).join("; ")}
      </h4>
      <p class="note">
        PVAF goes from {fixed(currentPvaf, 3)} to {fixed(suggestedPvaf, 3)}.
        {probability !== undefined && ` The change is ${chance(probability)} likely.`}
      </p>
      {mesa.length > 0 && <Chart label={`Mesa plot of ${item}`} plot={mesaPlot(mesa, skills)} />}
    </div>
  );
}

function mesaPlot(mesa: readonly MesaPoint[], skills: readonly string[]): PlotOptions {
  const points = mesa.map((point) => ({
    ...point,
    set: point.skills.map((skill) => skills.indexOf(skill) + 1).join("+"),
  }));
  const longest = Math.max(...points.map(({ set }) => set.length));
  const crowded = longest * points.length > 36;
  const marginBottom = crowded ? 24 + 5 * longest : 36;
  const place = { x: "set", y: "pvaf" };
  return {
    width: 290,
    height: 150 + marginBottom,
    marginTop: 26,
    marginLeft: 34,
    marginBottom,
    x: {
      type: "point",
      domain: points.map(({ set }) => set),
      label: crowded ? null : "Skills",
      tickRotate: crowded ? -45 : 0,
    },
    y: { domain: [0, 1], label: "PVAF", ticks: 5, grid: true },
    marks: [
      line(points, { ...place, stroke: MUTED }),
      dot(points, {
        ...place,
        r: 4,
        stroke: ({ suggested }) => (suggested ? BLUE : MUTED),
        fill: ({ suggested }) => (suggested ? BLUE : "white"),
      }),
      text(
        points.filter(({ current }) => current),
        { ...place, text: () => "now", dx: 8, dy: 10, textAnchor: "start" },
      ),
      text(
        points.filter(({ suggested }) => suggested),
        { ...place, text: () => "suggested", dy: -13, fill: BLUE, fontWeight: 600 },
      ),
    ],
  };
}
