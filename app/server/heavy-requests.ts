import type { Context } from "hono";
import type { Tinypool } from "tinypool";
import { MAX_QUERY_BYTES, readBytes } from "../../functions/api/bodies.ts";
import type { Api, Route } from "../../functions/api/route.ts";
import { InputError } from "../../shared/contracts/errors.ts";
import type { Envelope } from "../../shared/pipeline/messages.ts";
import type { Queue } from "../../shared/storage/store.ts";
import { THREADS } from "../local/runner.ts";
import { startPool } from "../local/workspace.ts";
import type { RequestJob, ServedRequest } from "./request-worker.ts";

/** A class or two. Up to here a request takes milliseconds, and the trip to a worker would be most of its cost. */
const LIGHT = { bytes: 2 ** 16, work: 1_000_000 };

/** Each waiting request holds its body in memory. */
const MAX_WAITING = 100;

/** Gives each heavy route a handler that passes its large requests to a worker, so that no caller stalls the rest. */
export function offloadHeavy(routes: readonly Route[], location: string): Route[] {
  let pool: Promise<Tinypool> | undefined;
  const offloaded = (route: Route): Route => ({
    ...route,
    async handle(api, context, query) {
      const maxBytes = route.body === "file" ? api.limits.maxUploadBytes : MAX_QUERY_BYTES;
      const body = route.body && (await readBytes(context, maxBytes));
      // Only a POST stores nothing, and can be begun twice. Zero bytes mark a workbook, which unpacks to any size.
      if (route.method === "post" && body && body.length <= LIGHT.bytes && !body.includes(0)) {
        try {
          return await route.handle(
            { ...api, limits: { ...api.limits, maxWork: LIGHT.work } },
            context,
            query,
          );
        } catch (error) {
          if (!(error instanceof InputError && error.code === "too-large")) throw error;
        }
      }
      pool ??= startPool("request-worker.js", THREADS);
      return serveInWorker(await pool, location, api, context, body);
    },
  });
  return routes.map((route) => (route.heavy ? offloaded(route) : route));
}

async function serveInWorker(
  pool: Tinypool,
  location: string,
  { services, models, limits }: Api,
  { req: { url, method, raw } }: Context,
  body: Uint8Array | undefined,
): Promise<Response> {
  if (pool.queueSize >= MAX_WAITING)
    throw new InputError("throttled", "Too many large requests are waiting. Try again in a moment.");
  const init = { method, headers: [...raw.headers], body } as RequestInit;
  const served: ServedRequest = await pool.run({ location, limits, url, init } satisfies RequestJob);
  for (const entry of served.logged) services.log(...entry);
  for (const { queue, message } of served.sent)
    await (services.queues[queue] as Queue<Envelope["message"]>).send([message]);
  if (method === "PUT" || method === "DELETE") models.clearReleases();
  return new Response(served.body, served.init);
}
