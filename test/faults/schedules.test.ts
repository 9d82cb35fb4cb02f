import { createHash } from "node:crypto";
import { serialize } from "node:v8";
import { describe, expect, it, vi } from "vitest";
import { FUNCTIONS, type FunctionName } from "../../infra/functions.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { range } from "../../shared/numerics/statistics.ts";
import { expectForgotten, expectNothingLeft, expectRepaired, expectSound } from "./invariants.ts";
import { SimulatedCloud, type Weather } from "./simulated-cloud.ts";
import {
  CALM,
  DEEDS,
  type DeedName,
  drawDamage,
  drawDeletion,
  drawForgetting,
  drawStory,
  drawWeather,
} from "./story.ts";

// The adapters' pauses between tries would only make the order depend on the clock.
vi.mock("node:timers/promises", async (original) => ({ ...(await original()), setTimeout: async () => {} }));

// The real trainer, with each distinct piece of its work done once: it is deterministic.
vi.mock("../../shared/kinds/mastery/trainer.ts", async (original) => {
  const { masteryTrainer: real } = await original<typeof import("../../shared/kinds/mastery/trainer.ts")>();
  const done = new Map<string, unknown>();
  const once = <Value>(inputs: unknown[], work: () => Value): Value => {
    const key = createHash("md5").update(serialize(inputs)).digest("hex");
    if (!done.has(key)) done.set(key, work());
    return done.get(key) as Value;
  };
  const masteryTrainer: typeof real = {
    ...real,
    fit: (data, task) => once([data, task], () => real.fit(data, task)),
    review: (model, data, fitted) => once([data, fitted.graphs], () => real.review(model, data, fitted)),
  };
  return { masteryTrainer };
});

/** FAULT_SEEDS=1000-5000 tries more schedules, and FAULT_SEEDS=17-17 prints one's trace. */
const [FIRST, LAST] = (process.env.FAULT_SEEDS ?? "1-48").split("-").map(Number);
const SEEDS = range(LAST - FIRST + 1).map((index) => FIRST + index);
const INJECTED = [
  "SlowDown",
  "ConditionalRequestConflict",
  "RequestThrottled",
  "InternalError",
  "SyntaxError",
];
const LAMBDA_CUTS_CHAINS_AT = 16;

async function play(seed: number, story: DeedName[], weather: Weather, poison = false) {
  const cloud = new SimulatedCloud(seededRandom("schedule", seed), weather);
  if (poison) cloud.post("tasks", "S001 is not a message");
  cloud.post("requests", JSON.stringify({ Service: "Amazon S3", Event: "s3:TestEvent" }));
  await cloud
    .run(story.map((name) => DEEDS[name]))
    .finally(() => FIRST === LAST && console.log(story.join(", "), weather, `\n${cloud.trace.join("\n")}`));

  const gaveUp = () => cloud.logs.some(({ event }) => event === "dead-letter");
  if (story.includes("forget")) expectForgotten(cloud.bucket.objects);
  if (story.includes("delete")) expectNothingLeft([...cloud.bucket.objects.keys()]);
  else if (story.some((name) => name.startsWith("damage"))) {
    cloud.weather = CALM;
    await cloud.run([DEEDS.responses]);
    await cloud.run([DEEDS.train]);
    await expectRepaired(cloud.store, gaveUp());
  } else {
    // Otherwise a broken step would pass, as one more message that was given up.
    const failures = cloud.logs.filter(({ event }) => event === "message-failed").map(({ fields }) => fields);
    expect(
      failures.filter(({ code }) => !INJECTED.includes(code as string)),
      "errors that were not injected",
    ).toEqual([]);
    await expectSound(cloud.store, gaveUp());
  }
  expect(cloud.longestChain, "the longest chain of invocations").toBeLessThan(LAMBDA_CUTS_CHAINS_AT);
  expect(JSON.stringify(cloud.logs), "the log").not.toMatch(/S00\d|class 7|term 2|\.csv/);
  for (const use of cloud.used) {
    const [name, right, target] = use.split(" ") as [FunctionName, "reads", string];
    expect(FUNCTIONS[name][right], `what ${name} ${right}`).toContain(target);
  }
  return cloud;
}

describe("the pipeline under faults", () => {
  const faults = new Set<string>();
  const events = new Set<string>();

  it.each(SEEDS)("stays sound in schedule %i", async (seed) => {
    const random = seededRandom("story", seed);
    const cloud = await play(seed, drawStory(random), drawWeather(random), random() < 0.2);
    for (const fault of cloud.faults) faults.add(fault);
    for (const { event } of cloud.logs) events.add(event);
  });

  it.each(SEEDS.filter((seed) => seed % 2 === 1))(
    "leaves nothing behind the deletion in schedule %i",
    async (seed) => {
      const random = seededRandom("deletion", seed);
      await play(seed, drawDeletion(random), drawWeather(random));
    },
  );

  it.each(SEEDS.filter((seed) => seed % 8 === 0))(
    "leaves no trace of a forgotten student in schedule %i",
    async (seed) => {
      const random = seededRandom("forgetting", seed);
      await play(seed, drawForgetting(random), drawWeather(random));
    },
  );

  it.each(SEEDS.filter((seed) => seed % 8 === 4))(
    "is repaired by one train after damage in schedule %i",
    async (seed) => {
      const random = seededRandom("damage", seed);
      await play(seed, drawDamage(random), drawWeather(random));
    },
  );

  it.skipIf(FIRST === LAST)("has met every kind of fault and ending in those schedules", () => {
    expect([...faults].sort().join(" ")).toBe(
      "conflict crash deadLetter lostReply partialBatch refusedEntry repeat throttle",
    );
    expect([...events]).toEqual(
      expect.arrayContaining([
        "run-released",
        "run-superseded",
        "run-failed",
        "task-failed",
        "batch-answered",
        "batch-failed",
        "message-unreadable",
      ]),
    );
  });

  it.skipIf(FIRST === LAST)("gives the same answers after a crash at each write in turn", async () => {
    const story: DeedName[] = ["oneMethod", "batch", "responses", "qmatrix", "otherBatch"];
    const results = ({ bucket }: SimulatedCloud) =>
      [...bucket.objects]
        .filter(([key]) => /^(results|releases)\//.test(key))
        .map(([key, { ETag }]) => key + ETag)
        .sort();
    const undisturbed = await play(0, story, CALM);
    expect(undisturbed.writes).toBeGreaterThan(10);
    for (const index of range(undisturbed.writes)) {
      const cloud = await play(0, story, { ...CALM, crashAfterWrite: index + 1 });
      expect(cloud.trace.join()).toContain("is killed");
      expect(results(cloud)).toEqual(results(undisturbed));
    }
  });
});
