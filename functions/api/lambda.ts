import { handle } from "@hono/aws-lambda";
import { awsContext } from "../wiring/context.ts";
import { MAX_QUERY_BYTES } from "./bodies.ts";
import { createApi } from "./handler.ts";

// Lambda carries 6 MB each way, and a body grows by a third or more when it is encoded for the trip.
const limits = { maxUploadBytes: MAX_QUERY_BYTES, maxReplyBytes: MAX_QUERY_BYTES };

export const handler = handle(createApi(awsContext("api", process.env).services, limits));
