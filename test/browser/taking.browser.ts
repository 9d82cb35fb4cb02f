import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { deployOnEmulator } from "../aws/support/emulated-stack.ts";
import { httpEvent } from "../aws/support/http-event.ts";
import { exampleText } from "../support/pipeline.ts";
import { answersOf, classOf, QUIZ, RIGHT } from "../taking/quiz.ts";
import { cellsOf, drop, follow, press, printed, review, useBrowser } from "./visit.ts";

const { visit, serve } = useBrowser();
const TOKEN = "a-token-of-the-teacher";
const PHONE = { viewport: { width: 375, height: 740 } };
const CLASS = classOf(12);

async function post(url, body, headers) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body), headers });
  return { status: response.status, ...(await response.json()) };
}

/** Sends each request twice, and again while it is throttled, as a poor connection and the page would. */
async function sit(origin, code, responses) {
  const call = async (name, body) => {
    const reply = await post(`${origin}/take/${name}`, { code, ...body });
    if (reply.status !== 429) return expect(reply.status).toBe(200);
    await new Promise((resume) => setTimeout(resume, 1000));
    return call(name, body);
  };
  await call("resume");
  for (const [at, response] of responses.entries())
    await Promise.all([0, 1].map(() => call("answer", { number: at + 1, response })));
}

/** One student, by keyboard, with a mistyped code, a double click, a reload and a lost reply. */
async function sitInBrowser(origin, code, name) {
  const page = await visit(`${origin}/take/test`, PHONE);
  const at = (number) => page.getByText(`Question ${number} of 6`).waitFor();
  const type = async (text) => {
    await page.locator("input:focus").waitFor();
    await page.keyboard.type(text);
  };
  await page.getByLabel("Your code").fill("ABCD");
  await press(page, "Start");
  await page.getByRole("alert").getByText("opens no test").waitFor();
  await page.getByLabel("Your code").fill(code.toLowerCase());
  await press(page, "Start");
  await at(1);
  expect(await page.locator("h2 math mfrac").textContent()).toBe("68");
  await review(page, `${name}-typed`);
  await type("3 / 4");
  await page.getByRole("button", { name: "Answer" }).dblclick();
  await at(2);
  await page.reload();
  await at(2);
  await page.locator("input:focus").waitFor();
  await page.keyboard.press("ArrowDown");
  await review(page, `${name}-options`);
  await page.keyboard.press("Enter");
  await at(3);
  expect(await page.locator("h2").textContent()).toContain("$5 and a book $15");
  await page.route("**/answer", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await type("a quarter\n");
  await at(4);
  await page.getByRole("button", { name: "Skip" }).dblclick();
  await press(page, "Yes, skip it");
  await at(5);
  for (const option of [0, 2]) await page.getByRole("checkbox").nth(option).check();
  await press(page, "Answer");
  await at(6);
  expect(await page.locator("h2").textContent()).toBe("Solve <b>x - 3 = 4</b>.");
  await type("x = 7\n");
  await page.getByText("You have finished").waitFor();
}

test("a teacher gives a quiz that nobody has sat, and gets the class's results", async () => {
  const origin = await serve("--token", TOKEN);
  const page = await visit(`${origin}/?dataset=Friday&view=give#token=${TOKEN}`);
  await drop(page, { "my quiz.csv": QUIZ });
  await page
    .getByLabel("Students, one to a line")
    .fill(CLASS.map(({ id, name }) => `${id}\t${name}`).join("\n"));
  await review(page, "give-new");
  await press(page, "Open the test");
  await page.locator(".slips").waitFor();
  const [first, ...codes] = await page.locator(".slips .code").allTextContents();
  await review(page, "give-slips");
  expect(await printed(page)).toMatch(/^Student 1\n/);

  expect((await fetch(`${origin}/take/`)).url).toBe(`${origin}/take/test`);
  await sitInBrowser(origin, first, "take");
  await Promise.all(codes.map((code, at) => sit(origin, code, answersOf(at + 1))));
  await page.reload();
  await page.getByText("12 of 12 have finished").waitFor();
  expect((await cellsOf(page, "Students"))[0].slice(0, 2)).toEqual(["Student 1", "Finished: 4 right of 6"]);
  await press(page, "Accept a quarter for Q3");
  await page.getByText("Accepted. Undo").waitFor();
  expect((await cellsOf(page, "Students"))[0][1]).toBe("Finished: 5 right of 6");
  await review(page, "give-answers");
  await press(page, "Close the test");
  await page.locator(".results-bar").waitFor();
  await review(page, "give-results");
  const paper = await printed(page);
  expect(paper).toContain("Students by skill");
  expect(paper).not.toMatch(/differ from|\/take\//);
  await follow(page, "Results");
  await page.getByText("Results of this test").waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Student 12" }).first().waitFor();
  expect((await post(`${origin}/take/resume`, { code: first })).status).toBe(404);
});

test("a bank's adaptive test places its students, and skipping is no better than answering wrongly", async () => {
  const origin = await serve();
  const dataset = `${origin}/v1/datasets/bank`;
  await fetch(`${dataset}/files/bank.csv`, { method: "PUT", body: exampleText("bank/bank.csv") });
  const page = await visit(`${origin}/?dataset=bank&view=give`);
  await page.getByLabel("Questions").selectOption("adaptive");
  await page.getByLabel("Students, one to a line").fill("Skips\nWrong");
  await press(page, "Open the test");
  await page.locator(".slips").waitFor();
  for (const [at, code] of (await page.locator(".slips .code").allTextContents()).entries()) {
    const response = at === 0 ? "" : "no idea";
    let { question } = await post(`${origin}/take/resume`, { code });
    while (question)
      ({ question } = await post(`${origin}/take/answer`, { code, number: question.number, response }));
  }
  await press(page, "Close the test");
  await page.locator(".results-bar").waitFor();
  await review(page, "give-bank");
  const [skips, wrong] = (await (await fetch(`${dataset}/results`)).json()).students;
  expect([skips.overall.level, wrong.overall.level]).toEqual([1, 1]);
});

test("300 students who answer at once lose no answer", async () => {
  const origin = await serve("--token", TOKEN);
  const [dataset, headers] = [`${origin}/v1/datasets/quiz`, { authorization: `Bearer ${TOKEN}` }];
  await fetch(`${dataset}/files/qmatrix.csv`, { method: "PUT", body: QUIZ, headers });
  const { test: name, students } = await post(
    `${dataset}/tests`,
    { mode: "whole", students: classOf(300) },
    headers,
  );
  const own = (id) => RIGHT.map((right, item) => (item === 0 ? id : right));
  await Promise.all(students.map(({ id, code }) => sit(origin, code, own(id))));
  const view = await (await fetch(`${dataset}/tests/${name}`, { headers })).json();
  expect(view.students.map(({ answers }) => answers.map(({ response }) => response))).toEqual(
    classOf(300).map(({ id }) => own(id)),
  );
});

test("a class goes from links to results through the staged functions", async () => {
  const stack = await deployOnEmulator();
  onTestFinished(stack.stop);
  const api = async (method, path, body) =>
    JSON.parse((await stack.invoke("api", httpEvent(method, `/v1/datasets/quiz${path}`, body))).body);
  // As the gateway does for someone without an identity, it lets through only what the template leaves open.
  const open = stack.template
    .all("AWS::ApiGatewayV2::Route")
    .filter((route) => route.AuthorizationType === "NONE");
  let turn = Promise.resolve();
  const gateway = createServer(async (request, response) => {
    const event = httpEvent(
      request.method,
      request.url,
      request.method === "POST" ? await buffer(request) : undefined,
    );
    if (!open.some(({ RouteKey }) => RouteKey === event.routeKey)) return response.writeHead(403).end("{}");
    turn = turn.then(async () => {
      const { statusCode, headers, body, isBase64Encoded } = await stack.invoke("api", event);
      response.writeHead(statusCode, headers).end(Buffer.from(body, isBase64Encoded ? "base64" : "utf8"));
    });
  });
  await once(gateway.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void gateway.close());
  const origin = `http://127.0.0.1:${gateway.address().port}`;

  await api("PUT", "/files/settings.json", { method: "dina" });
  await api("PUT", "/files/qmatrix.csv", Buffer.from(QUIZ));
  const { test: name, students } = await api("POST", "/tests", { mode: "whole", students: CLASS });
  await sitInBrowser(origin, students[0].code, "staged");
  for (const [at, { code }] of students.entries()) if (at > 0) await sit(origin, code, answersOf(at));
  expect((await post(`${origin}/v1/datasets/quiz/tests/${name}/changes`, { action: "close" })).status).toBe(
    403,
  );
  await api("POST", `/tests/${name}/changes`, { action: "close" });
  await stack.settle();
  const results = await api("GET", "/results?detail=true");
  expect(results.students.map(({ id }) => id)).toEqual(CLASS.map(({ id }) => id));
  expect(results.students[0].answers).toEqual([1, 1, 0, 0, 1, 1]);
  expect(stack.calls.flatMap(({ refused }) => refused)).toEqual([]);
  expect(stack.log()).not.toMatch(new RegExp(`pupil|${students[0].code}`));
});
