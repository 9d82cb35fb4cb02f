import type { VNode } from "preact";
import { type GroupCheck, LEVEL, type MasteryChecks } from "../../../shared/kinds/mastery/checks/checks.ts";
import type { Dif, DifCheck } from "../../../shared/kinds/mastery/checks/likelihood/results.ts";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { Flag, Section } from "../parts/layout.tsx";
import { fixed, number, pValue } from "../words.ts";

export function GroupsView({ checks: { groups = [], skills, classical } }: { checks: MasteryChecks }): VNode {
  const columns: Column<GroupCheck>[] = [
    textColumn("Group", ({ group }) => group),
    numberColumn("Students", ({ students }) => students, number),
    ...skills.map(({ skill }, at) =>
      numberColumn<GroupCheck>(skill, ({ prevalence }) => prevalence[at], fixed),
    ),
  ];
  return (
    <Section id="groups" title="Groups" lead="The share of each group that has mastered each skill.">
      <DataTable label="Prevalence by group" columns={columns} rows={groups} />
      {classical?.dif && <DifTable dif={classical.dif} />}
    </Section>
  );
}

function DifTable({ dif: { groups, items } }: { dif: Dif }): VNode {
  const columns: Column<DifCheck>[] = [
    {
      ...textColumn<DifCheck>("Item", ({ item }) => item),
      cell: ({ item, adjustedP }) => (
        <>
          {item} {adjustedP < LEVEL && <Flag>differs</Flag>}
        </>
      ),
    },
    ...groups.map((group, at) => numberColumn<DifCheck>(group, ({ shares }) => shares[at], fixed)),
    numberColumn("χ²", ({ statistic }) => statistic, fixed),
    numberColumn("df", ({ df }) => df, String),
    numberColumn("p", ({ p }) => p, pValue),
    numberColumn("Holm's p", ({ adjustedP }) => adjustedP, pValue),
  ];
  return (
    <>
      <h3>Differential item functioning</h3>
      <p class="note">
        An item differs when students with the same skills do differently on it by group. Under each group is
        the share of the item's points that it would earn if all groups had the same skills.
      </p>
      <DataTable
        label="Differential item functioning"
        columns={columns}
        rows={items.toSorted((a, b) => a.p - b.p)}
      />
    </>
  );
}
