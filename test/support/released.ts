import { LocalRunner } from "../../app/local/runner.ts";
import { trainOnFiles } from "../../app/local/training.ts";
import { openModel } from "../../shared/network/session.ts";
import { inspectDataset } from "../../shared/pipeline/inspection.ts";
import { ModelCache } from "../../shared/pipeline/model-cache.ts";
import { replyWith } from "../../shared/pipeline/replies.ts";
import { MemoryStore } from "../../shared/storage/memory-store.ts";

/** Runs the whole pipeline in memory, and gives the release and a way to ask it. */
export async function released(file, settings = {}) {
  const store = new MemoryStore();
  const runner = new LocalRunner(store);
  const files = [file, { name: "settings.json", bytes: Buffer.from(JSON.stringify(settings)) }];
  await trainOnFiles({ services: runner.services, runner }, "dataset", files);
  const models = new ModelCache(store);
  const release = await models.release("dataset");
  return {
    release,
    ask: async (query) => (await replyWith(models, release, query)).json(),
    inspect: () => inspectDataset(store, "dataset"),
  };
}

/** Prepares a kind's one table, without the pipeline. */
export function prepared(trainer, file, settings = {}, batches = []) {
  const tables = { [file.name.replace(/\.\w+$/, "")]: file };
  return trainer.prepare({
    tables,
    batches,
    settings: trainer.settings.parse(settings),
    alwaysHoldOut: false,
  });
}

/** Fits one method to all of a table, and loads the exported model. */
export async function fitted(trainer, file, method, settings = {}) {
  const { data, notices } = await prepared(trainer, file, settings);
  const fit = await trainer.fit(data, { method, fold: null });
  return { data, notices, fit, model: await openModel(fit) };
}
