import type { OpenModel } from "../../contracts/model.ts";
import type { Query, Replier, Reply } from "../../contracts/replier.ts";
import type { BloomCard } from "./card.ts";
import { modelJudge } from "./judge.ts";
import { replyBy } from "./reply.ts";
import type { BloomReply } from "./schemas.ts";

export const bloomReplier = { reply } satisfies Replier<BloomCard>;

function reply(model: OpenModel<BloomCard>, query: Query): Promise<Reply<BloomReply>> {
  const { levelCount, blueprint } = model.card;
  return replyBy({ levelCount, blueprint, judgeOf: (texts) => modelJudge(model, texts) }, query);
}
