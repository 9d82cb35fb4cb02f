import type { Hono } from "hono";
import { createApi } from "../../functions/api/handler.ts";
import type { ApiLimits, Route } from "../../functions/api/route.ts";
import { ROUTES } from "../../functions/api/routes.ts";
import { type Effects, recordingServices } from "../local/effects.ts";
import { DRAFT_ROUTES } from "./drafts/routes.ts";

/** A request that the main thread has admitted. */
export interface RequestJob {
  readonly location: string;
  readonly limits: ApiLimits;
  readonly url: string;
  readonly init: RequestInit;
}

export interface ServedRequest extends Effects {
  readonly body: ArrayBuffer;
  readonly init: ResponseInit;
}

/** A rollback made through the main thread must show here at once. */
function withFreshReleases(route: Route): Route {
  return {
    ...route,
    handle(api, ...request) {
      api.models.clearReleases();
      return route.handle(api, ...request);
    },
  };
}

// A worker serves one Store, and one job at a time.
let worker: { readonly app: Hono; takeEffects(): Effects } | undefined;

export default async function serve({ location, limits, url, init }: RequestJob): Promise<ServedRequest> {
  if (!worker) {
    const { services, takeEffects } = await recordingServices(location);
    worker = {
      app: createApi(services, limits, { routes: [...ROUTES, ...DRAFT_ROUTES].map(withFreshReleases) }),
      takeEffects,
    };
  }
  const response = await worker.app.request(url, init);
  const body = await response.arrayBuffer();
  return { body, init: { status: response.status, headers: [...response.headers] }, ...worker.takeEffects() };
}
