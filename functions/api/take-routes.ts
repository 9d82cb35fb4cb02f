import type * as z from "zod";
import { InputError, parseInput, StoreError } from "../../shared/contracts/errors.ts";
import { answerQuestion, resumeAttempt, type Screen } from "../../shared/pipeline/taking/attempts.ts";
import { answeringSchema, resumingSchema } from "../../shared/pipeline/taking/schemas.ts";
import { parseJson } from "../../shared/tables/json.ts";
import { CONTENT_TYPES, readBytes, sendBody } from "./bodies.ts";
import { type Api, type Route, route } from "./route.ts";

/** With its burst, twice this many students can press at the same moment. The page tries again when refused. */
const REQUESTS_PER_SECOND = 200;
const MAX_BODY_BYTES = 4096;

export const TAKE_PAGE = "/take/test";

/** Any other error can name a dataset, an item or a file of the store. */
const FOR_STUDENTS = ["no-such-link", "bad-request"];

/** The code travels in the body, so that no log of addresses holds it. */
function studentCall<Body>(
  name: string,
  summary: string,
  schema: z.ZodType<Body>,
  act: (api: Api, body: Body) => Promise<Screen>,
): Route {
  return route({
    method: "post",
    path: `/take/${name}`,
    audience: "public",
    requestsPerSecond: REQUESTS_PER_SECOND,
    summary,
    async handle(api, context) {
      try {
        const json = parseJson(
          { name: "body", bytes: await readBytes(context, MAX_BODY_BYTES) },
          "bad-request",
        );
        return sendBody(
          context,
          JSON.stringify(await act(api, parseInput(schema, json, "bad-request"))),
          "json",
        );
      } catch (error) {
        if (
          !(error instanceof InputError || error instanceof StoreError) ||
          FOR_STUDENTS.includes(error.code)
        )
          throw error;
        if (error.code === "too-large") throw new InputError(error.code, "The answer is too long.");
        api.services.log("request-failed", { route: context.req.routePath, code: error.code });
        return context.json(
          { error: { code: "internal", message: "The test has a fault. Tell your teacher." } },
          500,
        );
      }
    },
  });
}

/** All that a student can reach. The calls are the page's own, so they stay out of the contract. */
export const TAKE_ROUTES: readonly Route[] = [
  route({
    method: "get",
    path: TAKE_PAGE,
    audience: "public",
    requestsPerSecond: REQUESTS_PER_SECOND,
    summary: "The students' page",
    async handle(_, context) {
      const { TAKE_HTML, TAKE_POLICY } = await import("../../app/views/take/page.ts");
      return context.body(TAKE_HTML, 200, {
        "content-type": CONTENT_TYPES.html,
        "content-security-policy": TAKE_POLICY,
        "x-content-type-options": "nosniff",
        "referrer-policy": "same-origin",
        "cache-control": "no-cache",
      });
    },
  }),
  studentCall(
    "resume",
    "Where a student's attempt stands",
    resumingSchema,
    ({ services, models }, { code }) => resumeAttempt(services, models, code),
  ),
  studentCall(
    "answer",
    "Answer the question on the screen",
    answeringSchema,
    ({ services, models }, answer) => answerQuestion(services, models, answer),
  ),
];
