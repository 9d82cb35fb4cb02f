import type { TrainingInput } from "../../../contracts/trainer.ts";
import { readResponses } from "../../../tables/responses.ts";
import type { CardItem } from "../card.ts";
import type { MasterySettings } from "../settings.ts";
import { readLabels } from "./labels.ts";
import { readPrerequisites } from "./prerequisites.ts";
import { readQMatrix } from "./qmatrix-file.ts";
import { addBatches } from "./sittings.ts";
import { type UsableExam, usableExam } from "./usable.ts";

/** Reads a mastery dataset's tables, matching items, skills and students by name. */
export async function readExam({
  tables,
  batches,
  settings,
}: TrainingInput<MasterySettings>): Promise<UsableExam> {
  const {
    items: listed,
    skills,
    itemSkills,
    notices,
  } = await readQMatrix(tables.qmatrix, { responses: tables.responses });
  const stated = tables.prerequisites ? await readPrerequisites(tables.prerequisites, skills) : undefined;
  const own = await readResponses(tables.responses, { items: listed, marking: settings });
  // Remembered, so that a later file is scored alike whoever is in it.
  const items = listed.map(
    (item, at): CardItem => ({
      ...item,
      ...(own.keys[at] !== undefined && { key: own.keys[at] }),
      ...(own.points[at] !== 1 && { points: own.points[at], marksArePoints: true }),
    }),
  );
  const { ids, responses, notices: answerNotices } = await addBatches(own, batches, items, settings);
  const judged = tables.labels ? await readLabelsOfFirstSittings(tables.labels, ids, skills) : undefined;
  const labels = judged?.labels ?? new Int8Array(ids.length * skills.length);
  const usable = usableExam(
    {
      ids,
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
  return {
    ...usable,
    notices: [
      ...notices,
      ...(stated?.notices ?? []),
      ...answerNotices,
      ...(judged?.notices ?? []),
      ...usable.notices,
    ],
  };
}

/** A label describes a student at one time, so it is not carried over to a later sitting. */
async function readLabelsOfFirstSittings(
  file: Parameters<typeof readLabels>[0],
  ids: readonly string[],
  skills: readonly string[],
): ReturnType<typeof readLabels> {
  const people = [...new Set(ids)];
  const judged = await readLabels(file, { ids: people, skills });
  if (people.length === ids.length) return judged;
  const labels = new Int8Array(ids.length * skills.length);
  let person = 0;
  ids.forEach((id, row) => {
    if (id !== people[person]) return;
    labels.set(judged.labels.subarray(person * skills.length, ++person * skills.length), row * skills.length);
  });
  return { ...judged, labels };
}
