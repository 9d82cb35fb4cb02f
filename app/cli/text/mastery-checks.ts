import {
  ITEM_FLAG_WORDS,
  type ItemCheck,
  type LabelChecks,
  type MasteryChecks,
  type QMatrixChecks,
  type Residuals,
} from "../../../shared/kinds/mastery/checks/checks.ts";
import { counted } from "../../../shared/tables/names.ts";
import { paragraphs, textTable } from "./table.ts";

/** A terminal shows the top of each list. The JSON and the report have the rest. */
const MAX_ITEMS = 60;
const MAX_ROWS = 8;
const MAX_PATTERNS = 4;

export function masteryChecksText(checks: MasteryChecks): string {
  return paragraphs(
    skillsText(checks),
    profilesText(checks),
    itemsText(checks.items),
    checks.residuals && residualsText(checks.residuals),
    qMatrixText(checks.qMatrix),
    labelsText(checks.labels),
    checks.omitted.map(({ check, reason }) => `${check}. ${reason}`).join("\n"),
  );
}

function section(title: string, ...table: Parameters<typeof textTable>): string | false {
  return table[1].length > 0 && `${title}\n${textTable(...table)}`;
}

function skillsText({ skills }: MasteryChecks): string | false {
  const rows = skills.map(({ skill, prevalence, accuracy, itemCount, soloItemCount }) => [
    skill,
    prevalence.toFixed(3),
    accuracy.toFixed(3),
    itemCount,
    soloItemCount,
  ]);
  return section("Skills", ["skill", "prevalence", "accuracy", "items", "alone"], rows);
}

function profilesText({ profiles, profileAccuracy }: MasteryChecks): string | false {
  const rows = profiles
    .slice(0, MAX_ROWS)
    .map(({ profile, share, accuracy }) => [profile.join(""), share.toFixed(3), accuracy.toFixed(3)]);
  const title = `Most common profiles (accuracy over all profiles: ${profileAccuracy.toFixed(3)})`;
  return section(title, ["profile", "share", "accuracy"], rows);
}

function itemsText(items: readonly ItemCheck[]): string {
  const byNeed = items.toSorted(
    (a, b) => b.flags.length - a.flags.length || a.discrimination - b.discrimination,
  );
  const shown = items.length > MAX_ITEMS ? byNeed.slice(0, MAX_ITEMS) : items;
  const title = shown === items ? "Items" : `Items (the weakest ${MAX_ITEMS} of ${items.length})`;
  const anyFlags = shown.some(({ flags }) => flags.length > 0);
  const rows = shown.map(({ item, skills, rightShare, guess, slip, discrimination, flags }) => [
    item,
    skills.join(", "),
    ...[rightShare, guess, slip, discrimination].map((value) => value.toFixed(2)),
    ...(anyFlags ? [flags.map((flag) => ITEM_FLAG_WORDS[flag]).join(", ")] : []),
  ]);
  const header = [
    "item",
    "skills",
    "right",
    "guess",
    "slip",
    "discrimination",
    ...(anyFlags ? ["flag"] : []),
  ];
  return paragraphs(section(title, header, rows), chancesText(shown));
}

function chancesText(items: readonly ItemCheck[]): string | false {
  const rows = items.flatMap(({ item, patterns }) => {
    const cells = patterns.map(
      ({ pattern, chance, low, high }) =>
        `${pattern}: ${chance.toFixed(2)} (${low.toFixed(2)}–${high.toFixed(2)})`,
    );
    const lines: string[][] = [];
    while (cells.length > 0)
      lines.push([lines.length === 0 ? item : "", cells.splice(0, MAX_PATTERNS).join(" · ")]);
    return lines;
  });
  const title = "Chance of a right answer (a digit per skill of the item, 1 if mastered)";
  return section(title, ["item", "pattern: chance (95% interval)"], rows);
}

function residualsText({ srmsr, srmsrByChance, pairCount, worstPairs }: Residuals): string {
  const rows = worstPairs
    .filter(({ significant }) => significant)
    .slice(0, MAX_ROWS)
    .map(({ items, observed, predicted }) => [items.join(", "), observed.toFixed(2), predicted.toFixed(2)]);
  return paragraphs(
    `SRMSR ${srmsr.toFixed(4)} over ${counted(pairCount, "item pair")}; chance alone gives about ${srmsrByChance.toFixed(4)}.`,
    section("Correlations that the model misses", ["items", "observed", "predicted"], rows),
  );
}

function qMatrixText({ separableProfiles, hiddenSkills, suggestions }: QMatrixChecks): string {
  const rows = suggestions.map(({ item, current, currentPvaf, suggested, suggestedPvaf }) => [
    item,
    current.join(", "),
    currentPvaf.toFixed(3),
    suggested.join(", "),
    suggestedPvaf.toFixed(3),
  ]);
  return paragraphs(
    separableProfiles &&
      `The Q-matrix separates ${separableProfiles.separable} of ${separableProfiles.total} profiles.`,
    section(
      "Skills that never appear without another",
      ["skill", "always with"],
      hiddenSkills.map(({ skill, behind }) => [skill, behind.join(", ")]),
    ),
    section("Suggested corrections, not applied", ["item", "now", "PVAF", "suggested", "PVAF"], rows),
  );
}

function labelsText({ doubted, doubtedCount, labelNext }: LabelChecks): string {
  const rows = doubted
    .slice(0, MAX_ROWS)
    .map(({ id, skill, mastered, doubt }) => [
      id,
      skill,
      mastered ? "mastered" : "not yet",
      doubt.toFixed(2),
    ]);
  const part = doubtedCount > rows.length ? ` (${rows.length} of ${doubtedCount})` : "";
  return paragraphs(
    section(`Labels that look wrong${part}`, ["student", "skill", "label", "chance it is wrong"], rows),
    section(
      "Students most worth labelling next",
      ["student", "open skills"],
      labelNext.slice(0, MAX_ROWS).map(({ id, skills }) => [id, skills.join(", ")]),
    ),
  );
}
