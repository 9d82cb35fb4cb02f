import type { Context } from "hono";
import type * as z from "zod";
import type { ModelCache } from "../../shared/pipeline/model-cache.ts";
import type { Services } from "../../shared/pipeline/services.ts";

export interface ApiLimits {
  /** For a file that is stored or previewed. */
  readonly maxUploadBytes: number;
  /** Unlimited unless the platform has a limit. */
  readonly maxReplyBytes?: number;
  /** Less than the usual limit in `work.ts`, for a thread that must stay free. */
  readonly maxWork?: number;
  /** Callers hold fewer rights than the teacher, so sending an id must not tell them whose it is. */
  readonly withholdsNames?: boolean;
}

/** What a route works with. */
export interface Api {
  readonly services: Services;
  readonly models: ModelCache;
  readonly limits: ApiLimits;
}

/** Names in `contract-schemas.ts`, whose schemas are loaded only when the contract is asked for. */
export type BodyName = "file" | "answers" | "marks" | "questions" | "step" | "newTest" | "testChange";
export type ReplyName =
  | "datasets"
  | "inspection"
  | "releases"
  | "rollback"
  | "accepted"
  | "file"
  | "preview"
  | "batches"
  | "forgotten"
  | "results"
  | "diagnosis"
  | "grades"
  | "bloom"
  | "step"
  | "tests"
  | "test"
  | "report"
  | "health"
  | "contract";

/**
 * Who may use a route. An operator may read and change all that is stored. A caller is a system that asks for
 * replies, and sees nothing stored. A public route needs no identity and no token.
 */
export type Audience = "operator" | "caller" | "public";

/** A throttle lets this many seconds' worth of requests through at once. */
export const BURST_SECONDS = 2;

/** One table of these makes the app, its contract, and the gateway's routes and rights, so none can differ. */
export interface Route<Query extends z.ZodObject = z.ZodObject> {
  readonly method: "get" | "put" | "post" | "delete";
  /** With `{name}` for a parameter, or at the end `{name+}` for one that may hold slashes. */
  readonly path: string;
  /** Operators alone, unless it says otherwise. */
  readonly audience?: Audience;
  /** A throttle of its own, over all who call it. The stack refuses a public route without one. */
  readonly requestsPerSecond?: number;
  /** Its work grows with a class or a file, so `serve` keeps it off the main thread. */
  readonly heavy?: boolean;
  readonly summary: string;
  readonly query?: Query;
  readonly body?: BodyName;
  /** A route without one is the web page's own, and stays out of the contract. */
  readonly reply?: ReplyName;
  handle(api: Api, context: Context, query: z.output<Query>): Promise<Response>;
}

/** Ties a route's handler to the type of its query. */
export function route<Query extends z.ZodObject>(definition: Route<Query>): Route {
  return definition;
}

/** What API Gateway calls a route. */
export const routeKey = ({ method, path }: Route): string => `${method.toUpperCase()} ${path}`;

export const datasetOf = (context: Context): string => context.req.param("name") ?? "";
export const fileOf = (context: Context): string => context.req.param("file") ?? "";
