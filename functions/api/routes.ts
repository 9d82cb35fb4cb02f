import { version } from "../../package.json";
import { BATCH_ROUTES } from "./batch-routes.ts";
import { DATASET_ROUTES } from "./dataset-routes.ts";
import { FILE_ROUTES } from "./file-routes.ts";
import { REPLY_ROUTES } from "./reply-routes.ts";
import { type Route, route } from "./route.ts";
import { TAKE_ROUTES } from "./take-routes.ts";
import { TEST_ROUTES } from "./test-routes.ts";

/** Everything that both `serve` and the stack answer. */
export const ROUTES: readonly Route[] = [
  ...DATASET_ROUTES,
  ...FILE_ROUTES,
  ...BATCH_ROUTES,
  ...REPLY_ROUTES,
  ...TEST_ROUTES,
  ...TAKE_ROUTES,
  route({
    method: "get",
    path: "/health",
    audience: "caller",
    summary: "Whether the server runs and can reach its store",
    reply: "health",
    async handle({ services }, context) {
      // Nothing is kept there, so the listing costs the same in any store.
      await services.store.list("health/");
      return context.json({ status: "ok", version });
    },
  }),
  route({
    method: "get",
    path: "/openapi.json",
    audience: "caller",
    summary: "This contract",
    reply: "contract",
    handle: async (_, context) => context.json((await import("./openapi.ts")).openApiDocument(ROUTES)),
  }),
];
