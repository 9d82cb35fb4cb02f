import type { Logger } from "@aws-lambda-powertools/logger";
import { S3Client } from "@aws-sdk/client-s3";
import type { SQSClient } from "@aws-sdk/client-sqs";
import type { Context, SQSBatchResponse, SQSEvent } from "aws-lambda";
import { createAugmentHandler } from "../../functions/augment/handler.ts";
import { createDeadLetterHandler } from "../../functions/dead-letter/handler.ts";
import { createInferHandler } from "../../functions/infer/handler.ts";
import { createTrainHandler } from "../../functions/train/handler.ts";
import { deadLetterConsumer, queueConsumer, type SqsHandler } from "../../functions/wiring/consumers.ts";
import type { AwsContext } from "../../functions/wiring/context.ts";
import { CONSUMERS } from "../../infra/functions.ts";
import { type Random, randomIndex } from "../../shared/numerics/random.ts";
import { forEachQueue, MAX_DELIVERIES } from "../../shared/pipeline/deployment.ts";
import type { QueueName } from "../../shared/pipeline/messages.ts";
import type { Services } from "../../shared/pipeline/services.ts";
import { S3Store } from "../../shared/storage/s3-store.ts";
import { SqsQueue } from "../../shared/storage/sqs-queue.ts";
import { type Actor, Scheduler } from "./scheduler.ts";
import { type Command, SimulatedBucket, s3Error } from "./simulated-bucket.ts";

/** The chance of each fault, where it can occur. */
export interface Weather {
  /** After any call, and more often after reading the files that decide whether a run is still wanted. */
  readonly stall: number;
  readonly repeat: number;
  readonly crash: number;
  readonly throttle: number;
  readonly conflict: number;
  readonly lostReply: number;
  readonly refusedEntry: number;
  /** How strongly the scheduler stays with one actor. */
  readonly stickiness: number;
  /** Kills the function that makes this write, counted from 1 over the whole schedule. */
  readonly crashAfterWrite?: number;
  /** Messages that kill their function every time, as running out of memory does. */
  readonly deadly?: { readonly queue: QueueName; readonly body: RegExp };
}

interface Letter {
  readonly queue: QueueName;
  readonly body: string;
  readonly dead: boolean;
  readonly deliveries: number;
  /** How many invocations led to this message, which is what Lambda's loop detection counts. */
  readonly chain: number;
}

const HANDLERS: Record<string, (aws: AwsContext) => SqsHandler> = {
  augment: (aws) => queueConsumer(aws, "requests", createAugmentHandler(aws.services)),
  train: (aws) => queueConsumer(aws, "tasks", createTrainHandler(aws.services)),
  infer: (aws) => queueConsumer(aws, "batches", createInferHandler(aws.services)),
  "dead-letter": (aws) => deadLetterConsumer(aws, createDeadLetterHandler(aws.services)),
};

const DEPLOYMENT = {
  bucket: "b",
  region: "r",
  queues: forEachQueue((name) => ({ url: name })),
};
const CLIENT = new S3Client({ endpoint: "http://127.0.0.1:9" });
const MAX_ACTORS = 5;
const MAX_STEPS = 50_000;

/** The real adapters, decoders and handlers, over an S3 and an SQS that misbehave as the weather says. */
export class SimulatedCloud {
  readonly bucket = new SimulatedBucket((event, key) => this.#notify(event, key));
  readonly logs: { event: string; fields: Record<string, unknown> }[] = [];
  /** Each right that was used, such as `train writes models`. */
  readonly used = new Set<string>();
  /** Each fault that struck. */
  readonly faults: string[] = [];
  /** What happened, in order, for reading a failed schedule. */
  readonly trace: string[] = [];
  writes = 0;
  longestChain = 0;
  readonly #scheduler: Scheduler;
  #letters: Letter[] = [];
  #invocations = 0;

  constructor(
    private readonly random: Random,
    public weather: Weather,
  ) {
    this.#scheduler = new Scheduler(random);
  }

  post(queue: QueueName, body: string, chain = 0) {
    this.#letters.push({ queue, body, dead: false, deliveries: 0, chain });
  }

  /** Starts the deeds in order, at moments of the schedule's choosing, and runs until nothing is left to do. */
  async run(deeds: readonly ((services: Services) => Promise<unknown>)[]) {
    const scheduler = this.#scheduler;
    const toDo = [...deeds];
    let pause = 0;
    for (
      let steps = 0;
      toDo.length + this.#letters.length + scheduler.busy + scheduler.stalled > 0;
      steps++
    ) {
      if (steps > MAX_STEPS) throw new Error("The pipeline does not come to rest");
      const idle = scheduler.busy + this.#letters.length === 0;
      if (scheduler.stalled > 0 && this.random() < (idle ? 1 / (1 + 4 * toDo.length) : 0.002))
        scheduler.resumeOne();
      else if (toDo.length > 0 && (idle || --pause <= 0)) {
        pause = 400 * this.random() ** 3;
        const deed = toDo.shift() as (typeof deeds)[number];
        await scheduler.start("person", (actor) => deed(this.#context(actor, 0).services));
      } else if (
        this.#letters.length > 0 &&
        scheduler.busy < MAX_ACTORS &&
        (!scheduler.busy || this.random() < 0.1)
      ) {
        await this.#deliver();
      } else {
        await scheduler.step(this.weather.stickiness);
        const [actor, , key] = this.trace.at(-1)?.split(" ") ?? [];
        const chances =
          actor === "person" ? 0 : actor?.startsWith("train") && key?.startsWith("datasets/") ? 20 : 1;
        if (this.random() < chances * this.weather.stall) scheduler.stallLast();
      }
    }
  }

  /** For looking at the bucket from outside the schedule. */
  get store() {
    return this.#context({ name: "person", call: async (effect) => effect(), kill() {} }, 0, false).services
      .store;
  }

  #strikes(fault: "repeat" | "crash" | "throttle" | "conflict" | "lostReply" | "refusedEntry") {
    const strikes = this.random() < this.weather[fault];
    if (strikes) this.faults.push(fault);
    return strikes;
  }

  #notify(event: "created" | "removed", key: string) {
    const body = JSON.stringify({
      Records: [
        { s3: { object: { key: encodeURIComponent(key).replaceAll("%20", "+").replaceAll("%2F", "/") } } },
      ],
    });
    if (key.startsWith("datasets/")) this.post("requests", body);
    if (key.startsWith("batches/") && event === "created") this.post("batches", body);
  }

  /** Takes any one message, at times with a second from its queue, and invokes their function. */
  async #deliver() {
    const first = this.#letters[randomIndex(this.random, this.#letters.length)];
    const { deadly } = this.weather;
    const kills = ({ queue, body, dead }: Letter) =>
      !dead && queue === deadly?.queue && deadly.body.test(body);
    const mates = this.#letters.filter(
      (other) => other !== first && other.queue === first.queue && other.dead === first.dead && !kills(other),
    );
    const taken = !kills(first) && this.random() < 0.3 ? [first, ...mates.slice(0, 1)] : [first];
    this.#letters = this.#letters.filter((letter) => !taken.includes(letter) || this.#strikes("repeat"));

    const name = first.dead ? "dead-letter" : CONSUMERS[first.queue];
    const chain = Math.max(...taken.map((letter) => letter.chain)) + 1;
    this.longestChain = Math.max(this.longestChain, chain);
    const label = `${name}#${++this.#invocations}`;
    this.trace.push(`${label} gets ${taken.map(({ body }) => body).join(" ")}`);
    if (kills(first)) return this.#settle(taken);
    const Records = taken.map(({ body, deliveries }, index) => ({
      ...{ body, messageId: `${index}` },
      attributes: { ApproximateReceiveCount: `${deliveries + 1}` },
    }));
    await this.#scheduler.start(
      label,
      (actor) => HANDLERS[name](this.#context(actor, chain))({ Records } as SQSEvent, {} as Context),
      (response) => this.#settle(taken, response),
    );
  }

  #settle(taken: Letter[], response?: SQSBatchResponse) {
    const failed =
      response?.batchItemFailures.map(({ itemIdentifier }) => taken[Number(itemIdentifier)]) ?? taken;
    if (failed.length === 1 && taken.length === 2) this.faults.push("partialBatch");
    for (const letter of failed) {
      const deliveries = letter.deliveries + 1;
      if (!letter.dead && deliveries === MAX_DELIVERIES) this.faults.push("deadLetter");
      this.#letters.push({ ...letter, deliveries, dead: deliveries >= MAX_DELIVERIES });
    }
  }

  #context(actor: Actor, chain: number, traced = true): AwsContext {
    const s3: S3Client = Object.create(CLIENT, {
      send: {
        value: (command: Command) =>
          actor.call(() => (traced ? this.#callS3(actor, command) : this.bucket.perform(command))),
      },
    });
    const sqs = {
      send: (command: Command) => actor.call(() => this.#callSqs(actor, command, chain)),
    } as SQSClient;
    const log = (event: string, fields: Record<string, unknown>) => void this.logs.push({ event, fields });
    const logger = {
      error: log,
      warn: log,
      appendKeys() {},
      resetKeys() {},
      addContext() {},
    } as unknown as Logger;
    const queues = forEachQueue((name) => new SqsQueue(sqs, name));
    return {
      sqs,
      logger,
      deployment: DEPLOYMENT,
      services: { store: new S3Store(s3, "b"), queues, log, now: () => new Date(0) },
    };
  }

  #callS3(actor: Actor, command: Command) {
    const { Key, Delete, Prefix, IfNoneMatch } = command.input;
    const keys: string[] = Delete?.Objects.map((object: { Key: string }) => object.Key) ?? (Key ? [Key] : []);
    const right = Delete ? "deletes" : "Body" in command.input ? "writes" : "reads";
    this.trace.push(`${actor.name} ${Prefix ? `lists ${Prefix}` : `${right} ${keys.join(" ")}`}`);
    if (actor.name === "person") return this.bucket.perform(command);
    for (const key of keys) this.#use(actor, right, key.split("/")[0]);
    if (this.#strikes("throttle")) throw s3Error(503, "SlowDown");
    if (IfNoneMatch && this.#strikes("conflict")) throw s3Error(409, "ConditionalRequestConflict");
    const reply = this.bucket.perform(command);
    if (right !== "reads") this.#afterWrite(actor);
    if (IfNoneMatch && this.#strikes("lostReply")) throw s3Error(412, "PreconditionFailed", 2);
    return reply;
  }

  #callSqs(actor: Actor, { input: { QueueUrl, Entries } }: Command, chain: number) {
    if (!Entries) return {};
    const faulty = actor.name !== "person";
    if (faulty) this.#use(actor, "sends", QueueUrl);
    if (faulty && this.#strikes("throttle")) throw Object.assign(new Error(), { name: "RequestThrottled" });
    const Failed = [];
    for (const { Id, MessageBody } of Entries) {
      if (faulty && this.#strikes("refusedEntry"))
        Failed.push({ Id, Code: "InternalError", SenderFault: false });
      else this.post(QueueUrl, MessageBody, chain);
    }
    this.trace.push(`${actor.name} sends ${Entries.length} to ${QueueUrl}`);
    if (faulty) this.#afterWrite(actor);
    return { Failed };
  }

  #use({ name }: Actor, right: string, target: string) {
    this.used.add(`${name.split("#")[0]} ${right} ${target}`);
  }

  #afterWrite(actor: Actor) {
    if (++this.writes !== this.weather.crashAfterWrite && !this.#strikes("crash")) return;
    this.trace.push(`${actor.name} is killed`);
    actor.kill();
  }
}
