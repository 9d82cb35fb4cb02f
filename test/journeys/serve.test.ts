import { existsSync } from "node:fs";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { scratchFolder, skillscope, skillscopeJson, startServer } from "../support/cli.ts";
import { exampleText } from "../support/pipeline.ts";

const scratch = scratchFolder();
const store = scratch.path("store");
const PATIENCE = { timeout: 60_000, interval: 100 };
let server;

beforeAll(async () => {
  server = await startServer(store);
});
afterAll(async () => {
  await server.stop();
  scratch.remove();
});

/** `fetch` will not send a Host of its caller's choosing. */
function statusOf(url, headers) {
  return new Promise((done, fail) => {
    request(url, { headers }, (response) => done(response.resume().statusCode))
      .on("error", fail)
      .end();
  });
}

test("uploads start a run, a dropped batch is answered, and a release made elsewhere is picked up", async () => {
  const dataset = `${server.url}/v1/datasets/exam`;
  const batch = exampleText("exam.new.csv");
  const diagnose = async () => (await fetch(`${dataset}/diagnose`, { method: "POST", body: batch })).json();
  await fetch(`${dataset}/files/settings.json`, { method: "PUT", body: '{"method": "dina"}' });
  for (const file of ["responses.csv", "qmatrix.csv"]) {
    await fetch(`${dataset}/files/${file}`, { method: "PUT", body: exampleText(`exam/${file}`) });
  }
  scratch.write("store/batches/exam", { "monday.csv": batch });
  await vi.waitUntil(() => existsSync(scratch.path("store/results/exam/monday.csv.csv")), PATIENCE);
  expect(await diagnose()).toEqual(
    await skillscopeJson("diagnose", "exam", "examples/exam.new.csv", "--store", store),
  );

  await skillscopeJson("train", "examples/exam", "--method", "acdm", "--store", store);
  await vi.waitUntil(async () => (await diagnose()).method === "acdm", PATIENCE);
  expect(server.log()).toContain("batch-answered");
  expect(server.log()).not.toMatch(/S0\d\d|monday/);
});

test("a worker answers a large class as the main thread does a small one, and follows a rollback at once", async () => {
  const dataset = `${server.url}/v1/datasets/exam`;
  const diagnose = (count) => {
    const students = Array.from({ length: count }, (_, id) => ({ id, answers: { Q01: 1, Q02: 0 } }));
    return fetch(`${dataset}/diagnose`, { method: "POST", body: JSON.stringify({ students }) }).then(
      (reply) => reply.json(),
    );
  };
  const [small, large] = [await diagnose(1), await diagnose(3000)];
  expect({ ...large, students: large.students.slice(0, 1) }).toEqual(small);
  await fetch(`${dataset}/rollback`, { method: "POST" });
  expect((await diagnose(3000)).release).toBe(large.release + 1);
});

test("it binds loopback, and refuses other sites' hosts and pages", async () => {
  const url = `${server.url}/v1/datasets`;
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await statusOf(url, { origin: server.url })).toBe(200);
  expect(await statusOf(url, { host: "localhost:1" })).toBe(200);
  for (const headers of [
    { host: "site.example" },
    { host: "127.0.0.1.site.example" },
    { origin: "http://site.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ]) {
    expect(await statusOf(url, headers), JSON.stringify(headers)).toBe(403);
  }
});

test("another address needs a token, and a token guards all but the page", async () => {
  const refused = await skillscope("serve", "--host", "0.0.0.0", "--port", "0", "--store", store);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("token")]);
  const token = "a-token-of-some-length";
  const guarded = await startServer(scratch.path("guarded"), "--token", token);
  try {
    expect(await statusOf(`${guarded.url}/`)).toBe(200);
    expect(await statusOf(`${guarded.url}/v1/datasets`)).toBe(401);
    expect(await statusOf(`${guarded.url}/v1/datasets`, { authorization: "Bearer wrong" })).toBe(401);
    expect(await statusOf(`${guarded.url}/v1/datasets`, { authorization: `Bearer ${token}` })).toBe(200);
  } finally {
    await guarded.stop();
  }
});
