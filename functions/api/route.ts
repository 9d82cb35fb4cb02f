import type { Context } from "hono";
import type * as z from "zod";
import type { ModelCache } from "../../shared/pipeline/model-cache.ts";
import type { Services } from "../../shared/pipeline/services.ts";

export interface ApiLimits {
  /** For a file that is stored or previewed. */
  readonly maxUploadBytes: number;
  /** Unlimited unless the platform has a limit. */
  readonly maxReplyBytes?: number;
}

/** What a route works with. */
export interface Api {
  readonly services: Services;
  readonly models: ModelCache;
  readonly limits: ApiLimits;
}

/** Names in `openapi.ts`, whose schemas are loaded only when the contract is asked for. */
export type BodyName = "file" | "answers" | "marks" | "questions" | "step";
export type ReplyName =
  | "datasets"
  | "inspection"
  | "releases"
  | "rollback"
  | "accepted"
  | "file"
  | "preview"
  | "diagnosis"
  | "grades"
  | "bloom"
  | "step";

/** One table of these makes both the app and its contract, so the two cannot differ. */
export interface Route<Query extends z.ZodObject = z.ZodObject> {
  readonly method: "get" | "put" | "post" | "delete";
  /** With `{name}` for a parameter. */
  readonly path: string;
  readonly summary: string;
  readonly query?: Query;
  readonly body?: BodyName;
  readonly reply: ReplyName;
  handle(api: Api, context: Context, query: z.output<Query>): Promise<Response>;
}

/** Ties a route's handler to the type of its query. */
export function route<Query extends z.ZodObject>(definition: Route<Query>): Route {
  return definition;
}

export const datasetOf = (context: Context): string => context.req.param("name") ?? "";
