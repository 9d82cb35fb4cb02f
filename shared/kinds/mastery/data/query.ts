import { quoteList } from "../../../contracts/errors.ts";
import { remembered } from "../../../contracts/remembered.ts";
import type { Query } from "../../../contracts/replier.ts";
import { selectResponses } from "../../../contracts/response-writer.ts";
import { range } from "../../../numerics/statistics.ts";
import { type Recorded, readRecorded } from "../../../tables/recorded.ts";
import { laterSettings } from "../../../tables/source.ts";
import type { MasteryCard } from "../card.ts";
import { trustedLabels } from "./contradicted-labels.ts";
import { selectCells } from "./exam.ts";
import { addBatches, readSittingLabels } from "./sittings.ts";

export interface Asked extends Recorded {
  /** Students × the card's `skills`, where the query has labels: MASTERED, NOT_MASTERED or NOT_JUDGED. */
  readonly labels?: Int8Array;
}

const settingsOf = remembered((card: MasteryCard) => laterSettings(card.settings, card.reading));

/** The students of a query, with one answer per item that the model uses. */
export async function readQuery(card: MasteryCard, query: Query): Promise<Asked> {
  const { items, unusedItems, skills, allSkills } = card;
  const settings = settingsOf(card);
  const known = [...items, ...unusedItems];
  const sittings = await addBatches(
    await readRecorded(query, known, settings),
    query.batches ?? [],
    known,
    settings,
  );
  const { ids, names, groups, batches, labelled } = sittings;
  const rows = (): number[] => range(ids.length);
  const judged =
    query.labels || labelled.length > 0
      ? await readSittingLabels(sittings, query.labels, allSkills)
      : undefined;
  const columns = skills.map((skill) => allSkills.indexOf(skill));
  const responses =
    unusedItems.length === 0
      ? sittings.responses
      : selectResponses(sittings.responses, rows(), range(items.length));
  const trusted =
    judged &&
    trustedLabels(
      {
        responses,
        itemSkills: card.responseModel.itemSkills,
        skillCount: skills.length,
        studentCount: responses.studentCount,
        labels: selectCells(judged.labels, allSkills.length, rows(), columns),
      },
      skills,
    );
  const notices = [...sittings.notices, ...(judged?.notices ?? []), ...(trusted?.notices ?? [])];
  if (unusedItems.length > 0) {
    const message = `The model learned nothing about these items, so answers to them do not count: ${quoteList(unusedItems.map(({ name }) => name))}.`;
    notices.push({ code: "items-not-used", message });
  }
  return { ids, names, groups, batches, responses, labels: trusted?.exam.labels, notices };
}
