import { readFileSync } from "node:fs";
import { topicBankTrainer } from "../../shared/kinds/topic-bank/trainer.ts";
import { openModel } from "../../shared/network/session.ts";

export function exampleTables() {
  const fileOf = (table) => ({
    name: `${table}.csv`,
    bytes: readFileSync(new URL(`../../examples/bank/${table}.csv`, import.meta.url)),
  });
  return { bank: fileOf("bank"), topics: fileOf("topics") };
}

export function prepareBank(tables, settings = {}) {
  const input = {
    tables,
    batches: [],
    settings: topicBankTrainer.settings.parse(settings),
    alwaysHoldOut: false,
  };
  return topicBankTrainer.prepare(input);
}

export async function fitBank(data, method, fold = null) {
  return openModel(await topicBankTrainer.fit(data, { method, fold }));
}
