import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createGuard } from "../../app/server/guard.ts";
import { createGatewayHandler } from "../../functions/api/gateway.ts";
import { createApi } from "../../functions/api/handler.ts";
import { ROUTES } from "../../functions/api/routes.ts";
import { isDatasetName } from "../../shared/pipeline/names.ts";
import { httpEvent } from "../aws/support/http-event.ts";
import { memoryPipeline, simulatedTables } from "../support/pipeline.ts";

describe("behind API Gateway", () => {
  const { services, store, train } = memoryPipeline();
  const handler = createGatewayHandler(services);
  const send = async (event) => {
    const { statusCode, body } = await handler(event);
    return { status: statusCode, ...JSON.parse(body) };
  };
  const call = (method, name, rest = "", body) =>
    send(httpEvent(method, `/v1/datasets/${encodeURIComponent(name)}${rest}`, body));
  const upload = (name) => call("PUT", name, "/files/settings.json", {});

  it("deletes the dataset that was named, whatever its name holds", async () => {
    await upload("unit");
    const odd = fc.string({ unit: fc.constantFrom(..."#%25 +&;=.é数😀"), minLength: 1 });
    const names = odd.map((text) => `unit${text}`).filter(isDatasetName);
    await fc.assert(
      fc.asyncProperty(names, async (name) => {
        await upload(name);
        expect(await store.folders("datasets/")).toEqual(["unit", name]);
        expect(await call("DELETE", name)).toMatchObject({ status: 200, dataset: name });
        expect(await store.folders("datasets/")).toEqual(["unit"]);
      }),
      { seed: 1, numRuns: 40, examples: [["unit#2"], ["unit%32"], ["unit 100%"]] },
    );
  });

  it.each([
    ["POST", "unit\\rollback#", "/diagnose", 400, "bad-name"],
    ["DELETE", "unit/files/settings.json", "", 403, "wrong-route"],
    ["DELETE", "other/../unit", "", 403, "wrong-route"],
    ["POST", "..", "/bloom", 403, "wrong-route"],
  ])("refuses %s for the name %s", async (method, name, rest, status, code) => {
    await upload("unit");
    expect(await call(method, name, rest, {})).toMatchObject({ status, error: { code } });
    expect(await store.list("datasets/unit/")).toHaveLength(1);
  });

  it("serves no route on the strength of another's authorisation", async () => {
    const { routeKey } = httpEvent("POST", "/v1/datasets/unit/diagnose");
    for (const { method, path } of ROUTES.filter(({ path }) => !path.endsWith("/diagnose"))) {
      const event = httpEvent(method.toUpperCase(), path.replace(/\{.*?\}/g, "unit"));
      expect((await send({ ...event, routeKey })).error.code, path).toBe("wrong-route");
    }
  });

  it("names students to an operator, and not to a caller who sends their ids", async () => {
    await train(
      "named",
      { ...simulatedTables(1), students: "id,name\nS001,First Student" },
      { methods: ["dina"] },
    );
    expect((await call("GET", "named", "/results")).students[0].name).toBe("First Student");
    const { students } = await call("POST", "named", "/diagnose", {
      students: [{ id: "S001", answers: { Q01: 1 } }],
    });
    expect(students.map(({ id, name }) => [id, name])).toEqual([["S001", undefined]]);
  });
});

describe("behind serve's guard", () => {
  const handle = async (_, context) => context.json(context.req.param());
  const routes = [
    { method: "get", path: "/open/{rest+}", audience: "public", requestsPerSecond: 2, handle },
    { method: "get", path: "/callers", audience: "caller", handle },
    { method: "get", path: "/unmarked", handle },
  ];
  let time = 0;
  const app = createApi({}, {}, { routes, admit: createGuard("secret", () => time) });
  const statuses = (paths, headers) =>
    Promise.all(paths.map(async (path) => (await app.request(path, { headers })).status));

  it("asks for the token everywhere but on a public route", async () => {
    const paths = ["/open/a/b", "/callers", "/unmarked", "/absent"];
    expect(await statuses(paths)).toEqual([200, 401, 401, 401]);
    expect(await statuses(paths, { authorization: "Bearer secret" })).toEqual([200, 200, 200, 404]);
  });

  it("lets a burst through a throttled route, and then only its rate", async () => {
    time += 60_000;
    expect(await statuses(Array(5).fill("/open/a"))).toEqual([200, 200, 200, 200, 429]);
    time += 500;
    expect(await statuses(Array(2).fill("/open/a"))).toEqual([200, 429]);
  });
});
