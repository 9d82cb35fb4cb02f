import type { Context } from "hono";
import { InputError, parseInput } from "../../shared/contracts/errors.ts";
import { requireTest, type Test } from "../../shared/pipeline/taking/records.ts";
import { newTestSchema, testChangeSchema } from "../../shared/pipeline/taking/schemas.ts";
import { readJson, sendBody } from "./bodies.ts";
import { type Api, datasetOf, type Route, route } from "./route.ts";

type Tests = typeof import("../../shared/pipeline/taking/tests.ts");

/** Loaded when first needed, since it brings the readers of tables. */
const tests = (): Promise<Tests> => import("../../shared/pipeline/taking/tests.ts");

const testOf = ({ services }: Api, context: Context): Promise<Test> =>
  requireTest(services.store, { dataset: datasetOf(context), test: context.req.param("test") ?? "" });

async function sendView({ services, limits }: Api, context: Context, test: Test): Promise<Response> {
  const view = await (await tests()).viewOfTest(services.store, test);
  return sendBody(context, JSON.stringify(view), "json", limits.maxReplyBytes);
}

/** The teacher's side of a test that is taken by link. */
export const TEST_ROUTES: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/datasets/{name}/tests",
    summary: "The tests that were opened for students, newest first",
    reply: "tests",
    async handle({ services }, context) {
      const dataset = datasetOf(context);
      return context.json({ dataset, tests: await (await tests()).listTests(services.store, dataset) });
    },
  }),
  route({
    method: "post",
    path: "/v1/datasets/{name}/tests",
    summary: "Open a test, with a code for each student",
    body: "newTest",
    reply: "test",
    async handle(api, context) {
      const request = parseInput(newTestSchema, await readJson(context), "bad-request");
      const test = await (await tests()).openTest(api.services, api.models, datasetOf(context), request);
      return sendView(api, context, test);
    },
  }),
  route({
    method: "get",
    path: "/v1/datasets/{name}/tests/{test}",
    summary: "Each student's code, progress and answers",
    reply: "test",
    handle: async (api, context) => sendView(api, context, await testOf(api, context)),
  }),
  route({
    method: "post",
    path: "/v1/datasets/{name}/tests/{test}/changes",
    summary: "Close, reopen or collect a test, give or withdraw links, or accept an answer",
    body: "testChange",
    reply: "test",
    async handle(api, context) {
      const change = parseInput(testChangeSchema, await readJson(context), "bad-request");
      const test = await testOf(api, context);
      await (await tests()).changeTest(api.services, test, change);
      return sendView(api, context, test);
    },
  }),
  route({
    method: "get",
    path: "/v1/datasets/{name}/tests/{test}/responses",
    summary: "The finished attempts, as a responses file",
    reply: "file",
    async handle(api, context) {
      const { responsesOf } = await import("../../shared/pipeline/taking/collect.ts");
      const bytes = await responsesOf(api.services.store, await testOf(api, context));
      if (!bytes) throw new InputError("no-such-file", "Nobody has finished this test yet.");
      return sendBody(context, bytes, "csv", api.limits.maxReplyBytes);
    },
  }),
  route({
    method: "delete",
    path: "/v1/datasets/{name}/tests/{test}",
    summary: "Remove a test with its links and attempts. Responses that were collected stay",
    reply: "accepted",
    async handle(api, context) {
      const test = await testOf(api, context);
      const deleted = await (await tests()).deleteTest(api.services.store, test);
      return context.json({ dataset: test.dataset, deleted });
    },
  }),
];
