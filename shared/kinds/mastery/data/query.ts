import { quoteList } from "../../../contracts/errors.ts";
import type { Query } from "../../../contracts/replier.ts";
import { selectResponses } from "../../../contracts/response-writer.ts";
import { range } from "../../../numerics/statistics.ts";
import { type Recorded, readRecorded } from "../../../tables/recorded.ts";
import type { MasteryCard } from "../card.ts";

/** The students of a query, with one answer per item that the model uses. */
export async function readQuery(
  { items, unusedItems, settings }: MasteryCard,
  query: Query,
): Promise<Recorded> {
  const recorded = await readRecorded(query, [...items, ...unusedItems], settings);
  if (unusedItems.length === 0) return recorded;
  const responses = selectResponses(recorded.responses, range(recorded.ids.length), range(items.length));
  const message = `The model learned nothing about these items, so answers to them do not count: ${quoteList(unusedItems.map(({ name }) => name))}.`;
  return { ...recorded, responses, notices: [...recorded.notices, { code: "items-not-used", message }] };
}
