import { createRetrainHandler } from "../../functions/retrain/handler.ts";
import { InputError } from "../../shared/contracts/errors.ts";
import { type Random, randomIndex, shuffle } from "../../shared/numerics/random.ts";
import { deleteDataset, trainRequest } from "../../shared/pipeline/datasets.ts";
import { forgetStudent } from "../../shared/pipeline/forget.ts";
import { rollBack } from "../../shared/pipeline/releases.ts";
import type { Services } from "../../shared/pipeline/services.ts";
import { isDamage } from "../../shared/pipeline/stored.ts";
import { examFiles, settingsFile } from "../aws/support/exam-files.ts";
import type { Weather } from "./simulated-cloud.ts";

export const DATASET = "exam";
export type Deed = (services: Services) => Promise<unknown>;

const EXAM = examFiles(70);
export const FORGOTTEN = "S002";
const SKILLS = Buffer.from(EXAM.qmatrix).toString().split("\n")[0].split(",").slice(1);
const JUDGED = SKILLS.map(() => 1);
const UNREADABLE = Buffer.from("id,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8\nS001,1,0,1,0,1,0,1,0\nS001,1,1,1,1,1,1,1,1\n");

const upload =
  (name: string, bytes: Uint8Array): Deed =>
  ({ store }) =>
    store.put(`datasets/${DATASET}/${name}`, bytes);
const batch =
  (name: string, bytes: Uint8Array): Deed =>
  ({ store }) =>
    store.put(`batches/${DATASET}/${name}`, bytes);

/** A person who is told that there is nothing to roll back or delete, or that a file is damaged, just carries on. */
const unlessRefused =
  (deed: Deed): Deed =>
  (services) =>
    deed(services).catch((error) => {
      if (!(error instanceof InputError) && !isDamage(error)) throw error;
    });

/** Cuts short the newest object of an area. */
const damage =
  (area: string): Deed =>
  async ({ store }) => {
    const newest = (await store.list(`${area}/${DATASET}/`)).sort((a, b) => b.modified - a.modified)[0];
    const bytes = newest && (await store.get(newest.key));
    if (bytes) await store.put(newest.key, bytes.subarray(0, bytes.length >> 1));
  };

export const DEEDS = {
  qmatrix: upload("qmatrix.csv", EXAM.qmatrix),
  oneMethod: upload("settings.json", settingsFile({ methods: ["dina"] })),
  twoMethods: upload("settings.json", settingsFile({ methods: ["dina", "dino"] })),
  responses: upload("responses.csv", EXAM.responses(50)),
  moreResponses: upload("responses.csv", EXAM.responses(60)),
  maxResponses: upload("responses.csv", EXAM.responses(70)),
  badResponses: upload("responses.csv", UNREADABLE),
  batch: batch("class 7+b.csv", EXAM.responses(3)),
  correctedBatch: batch("class 7+b.csv", EXAM.responses(4)),
  otherBatch: batch("term 2/ü.csv", EXAM.responses(5)),
  badBatch: batch("term 2/ü.csv", UNREADABLE),
  retrain: (services) => createRetrainHandler(services)(),
  train: async ({ store, queues }) => queues.requests.send([await trainRequest(store, DATASET)]),
  rollBack: unlessRefused(({ store }) => rollBack(store, DATASET, new Date(0))),
  forget: unlessRefused((services) => forgetStudent(services, DATASET, FORGOTTEN)),
  labels: upload("labels.csv", Buffer.from(`id,${SKILLS}\nS001,${JUDGED}\n${FORGOTTEN},${JUDGED}\n`)),
  damageRelease: damage("releases"),
  damageRun: damage("runs"),
  damageWork: damage("work"),
  damageModel: damage("models"),
  damageReceipt: damage("answered"),
  delete: unlessRefused(({ store }) => deleteDataset(store, DATASET)),
} satisfies Record<string, Deed>;

export type DeedName = keyof typeof DEEDS;

const pick = <Entry>(random: Random, entries: readonly Entry[]) =>
  entries[randomIndex(random, entries.length)];

const LATER: readonly DeedName[] = [
  ...(["responses", "moreResponses", "moreResponses", "maxResponses", "badResponses"] as const),
  ...(["correctedBatch", "otherBatch", "badBatch", "retrain", "train", "rollBack"] as const),
];

/** The first files and a batch in any order, then some changes of mind. */
export function drawStory(random: Random): DeedName[] {
  // The settings come first only to keep the costly default methods out of the test.
  const settings = random() < 0.15 ? "twoMethods" : "oneMethod";
  const first = shuffle<DeedName[]>(random, ["qmatrix", "responses", "batch"]);
  const later = Array.from({ length: 2 + randomIndex(random, 7) }, () => pick(random, LATER));
  return [settings, ...first, ...later];
}

/** A deletion that comes hard on the heels of work. */
export function drawDeletion(random: Random): DeedName[] {
  return ["oneMethod", "qmatrix", "batch", "responses", pick(random, LATER), pick(random, LATER), "delete"];
}

const STARTED: readonly DeedName[] = ["oneMethod", "qmatrix", "batch", "labels", "responses"];

/** The same for forgetting a student, whom the labels put in the checks too. */
export function drawForgetting(random: Random): DeedName[] {
  return [...STARTED, pick(random, LATER), pick(random, LATER), "forget"];
}

/** Damage at any moment, among other work. */
export function drawDamage(random: Random): DeedName[] {
  const damages = Object.keys(DEEDS).filter((name) => name.startsWith("damage")) as DeedName[];
  return [
    ...STARTED,
    ...shuffle<DeedName[]>(random, [
      pick(random, damages),
      pick(random, damages),
      pick(random, LATER),
      pick(random, LATER),
    ]),
  ];
}

export const CALM: Weather = {
  stall: 0,
  repeat: 0,
  crash: 0,
  throttle: 0,
  conflict: 0,
  lostReply: 0,
  refusedEntry: 0,
  stickiness: 0.9,
};

const DEADLY: readonly Weather["deadly"][] = [
  { queue: "tasks", body: /"task":0/ },
  { queue: "requests", body: /responses\.csv/ },
  { queue: "batches", body: /term/ },
  { queue: "batches", body: /^{"dataset":"exam"}$/ },
];

export function drawWeather(random: Random): Weather {
  const upTo = (most: number) => (random() < 0.3 ? 0 : most * random());
  return {
    stall: upTo(0.03),
    repeat: upTo(0.3),
    crash: upTo(0.2),
    throttle: upTo(0.03),
    conflict: upTo(0.3),
    lostReply: upTo(0.3),
    refusedEntry: upTo(0.3),
    stickiness: pick(random, [0, 0.8, 0.97]),
    deadly: random() < 0.25 ? pick(random, DEADLY) : undefined,
  };
}
