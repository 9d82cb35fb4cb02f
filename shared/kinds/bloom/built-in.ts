import type { Query, Reply } from "../../contracts/replier.ts";
import type { Verdict } from "./coach.ts";
import { unfamiliarityToPrior } from "./familiarity.ts";
import { readByPrior } from "./prior/read.ts";
import { parseText } from "./reading.ts";
import { replyBy } from "./reply.ts";
import type { BloomReply } from "./schemas.ts";

/** Tags questions by the built-in prior alone. It needs no dataset, no training and no ONNX runtime. */
export function replyWithoutDataset(query: Query): Promise<Reply<BloomReply>> {
  return replyBy(
    { levelCount: 6, judgeOf: () => ({ judge: async (texts) => texts.map(judgeByPrior) }) },
    query,
  );
}

function judgeByPrior(text: string): Verdict {
  const parsed = parseText(text);
  const { probabilities, attribution } = readByPrior(parsed);
  return { probabilities, attribution, words: parsed.words, unfamiliarity: unfamiliarityToPrior(parsed) };
}
