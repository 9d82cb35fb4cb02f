import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { InputError, parseInput } from "../../shared/contracts/errors.ts";
import { ModelCache } from "../../shared/pipeline/model-cache.ts";
import type { Services } from "../../shared/pipeline/services.ts";
import { DATASET_ROUTES } from "./dataset-routes.ts";
import { FILE_ROUTES } from "./file-routes.ts";
import { REPLY_ROUTES } from "./reply-routes.ts";
import type { Api, ApiLimits } from "./route.ts";

export const ROUTES = [...DATASET_ROUTES, ...FILE_ROUTES, ...REPLY_ROUTES];

/** Any other fault in the input is a 400. */
const STATUS_BY_CODE: Readonly<Record<string, ContentfulStatusCode>> = {
  "unknown-dataset": 404,
  "unknown-release": 404,
  "no-such-file": 404,
  "no-release": 409,
  "no-earlier-release": 409,
  conflict: 409,
  "too-large": 413,
};

/** The HTTP API, for Lambda and `serve` alike. */
export function createApi(services: Services, limits: ApiLimits): Hono {
  const api: Api = { services, limits, models: new ModelCache(services.store) };
  const app = new Hono();
  for (const { method, path, query, handle } of ROUTES) {
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), (context) =>
      handle(api, context, query ? parseInput(query, context.req.query(), "bad-request") : {}),
    );
  }
  app.get("/openapi.json", async (context) =>
    context.json((await import("./openapi.ts")).openApiDocument(ROUTES)),
  );
  app.notFound((context) =>
    context.json(
      { error: { code: "no-such-route", message: "There is no such route. See /openapi.json." } },
      404,
    ),
  );
  app.onError((error, context) => {
    if (error instanceof InputError)
      return context.json({ error: error.details }, STATUS_BY_CODE[error.code] ?? 400);
    // The message could hold student data, so the log gets the error's class and where it was thrown.
    const thrownAt =
      error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).trim() ?? "";
    services.log("request-failed", { route: context.req.routePath, code: error.name, thrownAt });
    return context.json(
      { error: { code: "internal", message: "The request failed. The server's log says where." } },
      500,
    );
  });
  return app;
}
