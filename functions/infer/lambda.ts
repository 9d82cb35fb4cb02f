import { queueConsumer } from "../wiring/consumers.ts";
import { awsContext } from "../wiring/context.ts";
import { retryKilledWorkOnce } from "../wiring/killed-work.ts";
import { createInferHandler } from "./handler.ts";

const aws = awsContext("infer", process.env);
const consume = queueConsumer(aws, "batches", createInferHandler(aws.services));

export const handler = retryKilledWorkOnce(aws, "batches", consume);
