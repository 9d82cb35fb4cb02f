import { beforeAll, expect, it, vi } from "vitest";
import { offloadHeavy } from "../../app/server/heavy-requests.ts";
import { createApi } from "../../functions/api/handler.ts";
import { ROUTES } from "../../functions/api/routes.ts";
import { diagnoseClass } from "../../shared/kinds/mastery/class-diagnosis.ts";
import { memoryPipeline, simulatedTables } from "../support/pipeline.ts";

const pool = vi.hoisted(() => ({ queueSize: 0, run: vi.fn() }));
vi.mock("../../app/local/workspace.ts", () => ({ startPool: async () => pool }));
vi.mock("../../shared/kinds/mastery/class-diagnosis.ts", { spy: true });

const pipeline = memoryPipeline();
const LIMITS = { maxUploadBytes: 2 ** 22 };
const DIAGNOSE = "/v1/datasets/bank/diagnose";

beforeAll(async () => {
  const qMatrix = { itemCount: 400, skillCount: 2, maxSkills: 1 };
  const { qmatrix, responses } = simulatedTables(1, { qMatrix, studentCount: 30, labelled: 10 });
  await pipeline.train("bank", { qmatrix, responses }, { method: "dina" });
});

/** One answer for each student, which is the most work that a byte can ask for. */
const longFile = (students) =>
  ["id,item,score", ...Array.from({ length: students }, (_, row) => `s${row},Q${100 + (row % 300)},1`)].join(
    "\n",
  );

it.each([
  [`${DIAGNOSE}?detail=true`, longFile(13_000)],
  [`${DIAGNOSE}?format=html`, longFile(13_000)],
  [
    `${DIAGNOSE}?detail=true`,
    JSON.stringify({ students: [...Array(13_000).keys()].map((id) => ({ id, answers: {} })) }),
  ],
  ["/v1/preview?table=responses", longFile(17_000)],
])("%s refuses a small body that asks for too much work, before scoring anyone", async (path, body) => {
  vi.mocked(diagnoseClass).mockClear();
  const response = await createApi(pipeline.services, LIMITS).request(path, { method: "POST", body });
  expect([response.status, (await response.json()).error.code]).toEqual([413, "too-large"]);
  expect(body.length).toBeLessThan(400_000);
  expect(diagnoseClass).not.toHaveBeenCalled();
});

it("counts a release's own students against the same limit, and detail more than a plain reply", async () => {
  const app = createApi(pipeline.services, { ...LIMITS, maxWork: 100_000 });
  expect((await app.request("/v1/datasets/bank/results")).status).toBe(200);
  expect((await app.request("/v1/datasets/bank/results?detail=true")).status).toBe(413);
});

it("keeps only a small request on serve's main thread, by its bytes and by its work", async () => {
  const app = createApi(pipeline.services, LIMITS, { routes: offloadHeavy(ROUTES, "store") });
  pool.run.mockResolvedValue({ body: "", init: { status: 202 }, sent: [], logged: [] });
  const statusOf = async (path, body) =>
    (await app.request(path, { method: body ? "POST" : "GET", body })).status;
  expect(await statusOf(`${DIAGNOSE}?detail=true`, longFile(30))).toBe(200);
  expect(await statusOf(DIAGNOSE, "id,Q999\na,1")).toBe(400);
  expect(await statusOf(`${DIAGNOSE}?detail=true`, longFile(1000))).toBe(202);
  expect(await statusOf("/v1/bloom", "Define osmosis.\n".repeat(5000))).toBe(202);
  expect(await statusOf(DIAGNOSE, "PK\x03\x04\x00")).toBe(202);
  expect(await statusOf("/v1/datasets/bank/results")).toBe(202);
  pool.queueSize = 100;
  expect(await statusOf("/v1/datasets/bank/results")).toBe(429);
});
