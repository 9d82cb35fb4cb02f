import { queueConsumer } from "../wiring/consumers.ts";
import { awsContext } from "../wiring/context.ts";
import { retryKilledWorkOnce } from "../wiring/killed-work.ts";
import { createTrainHandler } from "./handler.ts";

const aws = awsContext("train", process.env);
const consume = queueConsumer(aws, "tasks", createTrainHandler(aws.services));

export const handler = retryKilledWorkOnce(aws, "tasks", consume);
