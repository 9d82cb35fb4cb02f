import type { TrainingInput } from "../../../contracts/trainer.ts";
import { readClassList } from "../../../tables/class-list.ts";
import { readResponses } from "../../../tables/responses.ts";
import { laterSettings } from "../../../tables/source.ts";
import { parseInteractions } from "../methods/bi-qnn/interactions.ts";
import type { MasterySettings } from "../settings.ts";
import { readPrerequisites } from "./prerequisites.ts";
import { readQMatrix } from "./qmatrix-file.ts";
import { addBatches, readSittingLabels, type Sittings } from "./sittings.ts";
import { type UsableExam, usableExam } from "./usable.ts";

/** Reads a mastery dataset's tables, matching items, skills and students by name. */
export async function readExam({
  tables,
  batches,
  settings,
}: TrainingInput<MasterySettings>): Promise<UsableExam & Pick<Sittings, "screening">> {
  const {
    items: listed,
    skills,
    itemSkills,
    notices,
  } = await readQMatrix(tables.qmatrix, { responses: tables.responses, settings });
  const stated = tables.prerequisites ? await readPrerequisites(tables.prerequisites, skills) : undefined;
  const own = await readResponses(tables.responses, { items: listed, marking: settings });
  const { remembered: items, reading } = own;
  const sittings = await addBatches(own, batches, items, laterSettings(settings, reading), itemSkills);
  const { responses, notices: answerNotices } = sittings;
  const ids = [...sittings.ids];
  const { labels, notices: labelNotices } = await readSittingLabels(sittings, tables.labels, skills);
  const classList = tables.students && (await readClassList(tables.students));
  const groups = classList
    ? ids.map((id, row) => sittings.groups?.[row] || (classList(id)?.group ?? ""))
    : sittings.groups;
  const usable = usableExam(
    {
      ids,
      groups,
      items,
      skills,
      itemSkills,
      prerequisites: stated?.prerequisites,
      responses,
      labels,
      skillCount: skills.length,
      studentCount: ids.length,
    },
    { qmatrix: tables.qmatrix.name, responses: tables.responses.name },
  );
  const interactions =
    settings.interactions && parseInteractions(settings.interactions, usable.exam, usable.names.skills);
  return {
    ...usable,
    screening: sittings.screening,
    exam: { ...usable.exam, ...(interactions && { interactions }) },
    names: { ...usable.names, reading },
    notices: [...notices, ...(stated?.notices ?? []), ...answerNotices, ...labelNotices, ...usable.notices],
  };
}
