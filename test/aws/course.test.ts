import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { deployOnEmulator } from "./support/emulated-stack.ts";
import { httpEvent } from "./support/http-event.ts";

const example = (path: string) => readFileSync(`examples/course/${path}`);
// Too slow for `npm test`, so `.ci/lambda` runs it.
it.runIf(process.env.SKILLSCOPE_LAMBDA_RUNTIME)(
  "follows a course whose quizzes come by bucket and by HTTP",
  async () => {
    const stack = await deployOnEmulator();
    onTestFinished(() => stack.stop());
    const api = async (method: string, path: string, body?: object) => {
      const { statusCode, body: reply } = await stack.invoke(
        "api",
        httpEvent(method, `/v1/datasets/year%207${path}`, body),
      );
      await stack.settle();
      return { status: statusCode, ...(reply.startsWith("{") ? JSON.parse(reply) : { text: reply }) };
    };

    for (const path of ["students.csv", "week 1/responses.csv", "week 1/qmatrix.csv"]) {
      expect(await stack.store.list("releases/")).toEqual([]);
      await stack.store.put(`datasets/year 7/${path}`, example(path));
      await stack.settle();
    }
    expect(await api("GET", "/results"), stack.log()).toMatchObject({ release: 1, quizzes: ["week 1"] });

    for (const name of ["responses.csv", "qmatrix.csv"]) {
      expect(await api("GET", "/results")).toMatchObject({ release: 1 });
      expect(
        (await api("PUT", `/files/${name}?quiz=week%202`, example(`week 2/${name}`))).status,
      ).toBeLessThan(300);
    }
    const { release, quizzes, students } = await api("GET", "/results");
    expect([release, quizzes, students[0].history.length]).toEqual([2, ["week 1", "week 2"], 2]);
    expect((await api("GET", "/results?format=html")).text).toContain("What to teach again");
    expect((await api("GET", "/report")).text).toContain("Shares mastered");
    expect(await api("GET", "/export/card.json")).toMatchObject({ status: 200 });
    expect((await api("POST", "/diagnose", example("week 2/responses.csv"))).error.message).toMatch(
      /is a course/,
    );

    await stack.store.put("batches/year 7/late.csv", example("week 2/responses.csv"));
    await stack.invoke("retrain", {});
    await stack.settle();
    expect(Buffer.from(await stack.store.get("results/year 7/late.csv.error.json")).toString()).toMatch(
      /is a course/,
    );
    expect(await api("GET", "")).toMatchObject({ release: { number: 2 } });

    await stack.store.delete(["datasets/year 7/week 2/responses.csv", "datasets/year 7/week 2/qmatrix.csv"]);
    await api("POST", "/train");
    expect(await api("GET", "/results")).toMatchObject({ quizzes: ["week 1"] });
    await api("DELETE", "");
    expect((await stack.store.list("")).map(({ key }) => key)).toEqual(["deployment.json"]);
    expect(stack.log()).not.toMatch(/S0\d|week \d|\.csv/);
    expect(stack.calls.flatMap(({ refused }) => refused)).toEqual([]);
  },
  600_000,
);
