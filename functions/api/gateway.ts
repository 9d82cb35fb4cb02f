import { handle, type LambdaEvent } from "@hono/aws-lambda";
import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { InputError } from "../../shared/contracts/errors.ts";
import type { Services } from "../../shared/pipeline/services.ts";
import { MAX_QUERY_BYTES } from "./bodies.ts";
import { type Admit, createApi } from "./handler.ts";
import { routeKey } from "./route.ts";

// Lambda carries 6 MB each way, and a body grows by a third or more when it is encoded for the trip.
const LIMITS = { maxUploadBytes: MAX_QUERY_BYTES, maxReplyBytes: MAX_QUERY_BYTES, withholdsNames: true };

/** The API behind API Gateway, which has checked the caller's right to one route. */
export function createGatewayHandler(services: Services): (event: APIGatewayProxyEventV2) => Promise<object> {
  const answer = handle(createApi(services, LIMITS, { admit: admitAuthorisedRoute }));
  return (event) => {
    // An HTTP API decodes the path, and in a URL a name's `#` would then end it and its `\` would divide it.
    const rawPath = event.rawPath.split("/").map(encodeURIComponent).join("/");
    return answer({ ...event, rawPath } as unknown as LambdaEvent);
  };
}

/** A name that held a slash or a step of `..` can lead here to another route, or to another dataset. */
const admitAuthorisedRoute: Admit = (context, route) => {
  const event: APIGatewayProxyEventV2 = context.env.event;
  if (!route || (event.routeKey === routeKey(route) && event.rawPath === new URL(context.req.url).pathname))
    return;
  throw new InputError("wrong-route", 'A name in the path may not hold "/" or "?", or be "." or "..".');
};
