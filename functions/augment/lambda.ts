import { queueConsumer } from "../wiring/consumers.ts";
import { awsContext } from "../wiring/context.ts";
import { retryKilledWorkOnce } from "../wiring/killed-work.ts";
import { createAugmentHandler } from "./handler.ts";

const aws = awsContext("augment", process.env);
const consume = queueConsumer(aws, "requests", createAugmentHandler(aws.services));

export const handler = retryKilledWorkOnce(aws, "requests", consume);
