import type { VNode } from "preact";
import type { BloomChecks } from "../../../shared/kinds/bloom/checks.ts";
import type { GradesChecks } from "../../../shared/kinds/grades/checks.ts";
import type { MasteryChecks } from "../../../shared/kinds/mastery/checks/checks.ts";
import type { CourseChecks } from "../../../shared/kinds/mastery/course/checks.ts";
import type { AdaptiveChecks } from "../../../shared/kinds/topic-bank/checks.ts";
import type { Inspection } from "../../../shared/pipeline/inspection.ts";
import type { Kind } from "../../../shared/pipeline/kinds.ts";
import type { ReleaseView } from "../../../shared/pipeline/schemas.ts";
import { type Fact, Facts, Notices, Section } from "../parts/layout.tsx";
import { describeSize } from "../size.ts";
import { listed, number, spelledOut } from "../words.ts";
import { AdaptiveChecksView, adaptiveFacts } from "./adaptive-checks.tsx";
import { BloomChecksView, bloomFacts } from "./bloom-checks.tsx";
import { ComparisonView } from "./comparison.tsx";
import { CourseChecksView, courseFacts } from "./course-checks.tsx";
import { GradesChecksView, gradesFacts } from "./grades-checks.tsx";
import { MasteryChecksView, masteryFacts } from "./mastery-checks.tsx";

type ShowChecks = (checks: unknown) => { facts: Fact[]; view: VNode };

function shownBy<Checks>(
  factsOf: (checks: Checks) => Fact[],
  View: (props: { checks: Checks }) => VNode,
): ShowChecks {
  return (checks) => ({ facts: factsOf(checks as Checks), view: <View checks={checks as Checks} /> });
}

const CHECKS: Readonly<Record<Kind, ShowChecks>> = {
  mastery: shownBy<MasteryChecks>(masteryFacts, MasteryChecksView),
  grades: shownBy<GradesChecks>(gradesFacts, GradesChecksView),
  bloom: shownBy<BloomChecks>(bloomFacts, BloomChecksView),
  adaptive: shownBy<AdaptiveChecks>(adaptiveFacts, AdaptiveChecksView),
  course: shownBy<CourseChecks>(courseFacts, CourseChecksView),
};

export function describeRelease(release: ReleaseView): string {
  return `Release ${release.number}, method ${release.method} · trained on ${describeSize(release)}`;
}

/** The analyst's view of the live release. */
export function InspectionView({ inspection: { release, missing } }: { inspection: Inspection }): VNode {
  if (!release) {
    return (
      <Section
        title="Nothing is live yet"
        lead={missing.length > 0 && `Still to come: ${listed(missing)}.`}
      />
    );
  }
  const { facts, view } = CHECKS[release.kind](release.checks);
  const fit = Object.entries(release.fit).map(
    ([name, value]) =>
      `${spelledOut(name)} ${typeof value === "number" ? number(value) : value ? "yes" : "no"}`,
  );
  return (
    <>
      <Facts facts={facts} />
      <Notices notices={release.notices} />
      <ComparisonView comparison={release.comparison} live={release.method} />
      {fit.length > 0 && (
        <p class="note">
          <strong>The live fit.</strong> {fit.join(" · ")}
        </p>
      )}
      {view}
    </>
  );
}
