import { beforeAll, expect, test } from "vitest";
import { MAX_QUERY_BYTES } from "../../functions/api/bodies.ts";
import { REPLIES } from "../../functions/api/contract-schemas.ts";
import { createApi } from "../../functions/api/handler.ts";
import { ROUTES } from "../../functions/api/routes.ts";
import { errorSchema } from "../../shared/pipeline/schemas.ts";
import { memoryPipeline, simulatedTables } from "../support/pipeline.ts";

const tables = simulatedTables(5);
const pipeline = memoryPipeline();
const app = createApi(pipeline.services, { maxUploadBytes: MAX_QUERY_BYTES, maxReplyBytes: 100_000 });

async function call(method, path, body, headers) {
  const isJson = body?.constructor === Object;
  const response = await app.request(path.startsWith("/") ? path : `/v1/datasets/exam/${path}`, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: isJson ? { "content-type": "application/json" } : headers,
  });
  const text = await response.text();
  const json = response.headers.get("content-type").includes("json") ? JSON.parse(text) : undefined;
  if (!response.ok) errorSchema.parse(json);
  return { status: response.status, text, json };
}

async function uploadAndTrain(settings) {
  for (const [table, text] of Object.entries(tables)) await call("PUT", `files/${table}.csv`, text);
  await call("PUT", "files/settings.json", settings);
  await call("POST", "train");
  await pipeline.runner.idle();
}

beforeAll(async () => {
  await uploadAndTrain({ method: "dina" });
  await uploadAndTrain({ method: "gdina" });
});

test("every reply fits the contract, with nothing left out of it", async () => {
  const replies = {
    datasets: await call("GET", "/v1/datasets"),
    inspection: await call("GET", "/v1/datasets/exam"),
    health: await call("GET", "/health"),
    releases: await call("GET", "releases"),
    diagnosis: await call("POST", "diagnose?detail=true", tables.responses),
    step: await call("POST", "next", { answers: [] }),
    preview: await call("POST", "/v1/preview?table=qmatrix", tables.qmatrix),
    bloom: await call("POST", "/v1/bloom", { questions: [{ text: "Define osmosis." }] }),
  };
  for (const [name, { json }] of Object.entries(replies))
    expect(REPLIES[name].parse(json), name).toEqual(json);
  const { json: contract } = await call("GET", "/openapi.json");
  for (const { path, method } of ROUTES.filter(({ path }) => !path.startsWith("/take/")))
    expect(contract.paths[path.replace("+}", "}")][method].responses[200]).toBeDefined();
});

test("the contract names each operation and JSON schema once, and says who may call and how it fails", async () => {
  const { json: contract, text } = await call("GET", "/openapi.json");
  const operations = Object.values(contract.paths).flatMap(Object.values);
  const ids = operations.map(({ operationId }) => operationId);
  expect(new Set(ids).size).toBe(operations.length);
  expect(ids).toEqual(
    expect.arrayContaining(["getDatasets", "getDataset", "putDatasetBatchLabels", "postBloom"]),
  );
  for (const [, name] of text.matchAll(/#\/components\/schemas\/(\w+)/g))
    expect(contract.components.schemas).toHaveProperty(name);
  for (const { operationId, responses, security } of operations) {
    expect(responses[200].content["application/json"]?.schema.properties, operationId).toBeUndefined();
    expect(responses[413].content["application/json"].schema.$ref).toMatch(/ErrorReply$/);
    for (const scheme of security.flatMap(Object.keys))
      expect(contract.components.securitySchemes).toHaveProperty(scheme);
  }
});

test("health fails with the store", async () => {
  const store = { list: () => Promise.reject(new Error("unreachable")) };
  expect((await createApi({ ...pipeline.services, store }, {}).request("/health")).status).toBe(500);
});

test("a table, a form and JSON give the same diagnosis, and nothing is stored", async () => {
  const before = await pipeline.store.list("");
  const csv = "id,Q02,Q01,Q03\n007,0,1,\n";
  const form = new FormData();
  form.set("file", new File([csv], "class.csv"));
  const json = { students: [{ id: "007", answers: { Q01: 1, Q02: 0, Q03: null } }] };
  const [first, ...others] = await Promise.all(
    [csv, form, json, JSON.stringify(json)].map((body) => call("POST", "diagnose", body)),
  );
  expect(first.json.students[0].id).toBe("007");
  for (const other of others) expect(other.json.students).toEqual(first.json.students);
  expect((await call("POST", "diagnose?format=csv", csv)).text).toMatch(/^id,.*\n007,/);
  expect(await pipeline.store.list("")).toEqual(before);
});

test("a named release answers, and a rollback shows at once", async () => {
  const methodOf = async (query) => (await call("POST", `diagnose${query}`, tables.responses)).json.method;
  expect([await methodOf(""), await methodOf("?release=1")]).toEqual(["gdina", "dina"]);
  expect(REPLIES.rollback.parse((await call("POST", "rollback")).json).release.restores).toBe(1);
  expect(await methodOf("")).toBe("dina");
});

test("too large a body or reply gets a 413 that points to batches/", async () => {
  const large = "x".repeat(MAX_QUERY_BYTES + 1);
  const refusals = [
    await call("POST", "diagnose", large),
    await call("POST", "diagnose", large, { "content-length": String(large.length) }),
    await call("POST", "diagnose", simulatedTables(6, { studentCount: 2000 }).responses),
  ];
  for (const { status, text } of refusals)
    expect([status, text]).toEqual([413, expect.stringContaining("batches/")]);
});

test.each([
  [
    "POST",
    "diagnose?file=class.csv",
    "id,Q01,E29\na,1,1\n",
    400,
    { code: "unknown-item", file: "class.csv", row: 1, column: "E29" },
  ],
  ["POST", "diagnose", "{broken", 400, { code: "bad-request" }],
  ["POST", "diagnose", "", 400, {}],
  ["POST", "diagnose?release=9", "id,Q01\na,1\n", 404, { code: "unknown-release" }],
  ["POST", "grade", "id,Q01\na,1\n", 400, { code: "wrong-kind" }],
  [
    "POST",
    "next",
    { answers: [{ item: "Q77", score: 1 }] },
    400,
    { message: expect.stringContaining("Q77") },
  ],
  ["POST", "/v1/datasets/absent/diagnose", "id,Q01\na,1\n", 404, { code: "unknown-dataset" }],
  ["PUT", "files/notes.csv", "a", 400, { code: "unknown-file" }],
  ["PUT", "files/..%2F..%2Freleases%2Fresponses.csv", "a", 400, { code: "bad-name" }],
  ["PUT", "/v1/datasets/..%2Freleases/files/responses.csv", "a", 400, { code: "bad-name" }],
  ["DELETE", "/v1/datasets/a%5C..", undefined, 400, { code: "bad-name" }],
  ["GET", "/v2", undefined, 404, { code: "no-such-route" }],
])("%s %s is refused clearly", async (method, path, body, status, error) => {
  expect(await call(method, path, body)).toMatchObject({ status, json: { error } });
});

test("a fault of the server shows its message neither to the caller nor in the log", async () => {
  const store = { list: () => Promise.reject(new Error("student S042")) };
  const response = await createApi({ ...pipeline.services, store }, {}).request("/v1/datasets/exam");
  expect(response.status).toBe(500);
  expect(pipeline.logged.at(-1).event).toBe("request-failed");
  expect((await response.text()) + JSON.stringify(pipeline.logged)).not.toContain("S042");
});
