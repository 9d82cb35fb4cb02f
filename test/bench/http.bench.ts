// The warm server's speed. `npm run bench -- http soak` holds it under load for five minutes while retraining.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../../shared/numerics/statistics.ts";
import { skillscopeJson, startServer, startServerOf } from "../support/cli.ts";
import { BASELINE, printTable, quantile, scratch, timeBuild, timeCli } from "./harness.ts";
import { applyLoad } from "./load.ts";
import { writeExam } from "./simulated-files.ts";

const SOAK_SECONDS = 300;
const RETRAIN_EVERY_MILLISECONDS = 15_000;
/** The server trusts its idea of the live release for a second. */
const PICK_UP_MILLISECONDS = 1500;

const exam = writeExam("exam", { students: 100, labelled: 30 });
const store = scratch.path("store");
timeCli("train", exam.folder, "--store", store);
const server = await startServer(store);
const dataset = `${server.url}/v1/datasets/exam`;

const csv = Buffer.from(exam.batch(1)).toString();
const [items, marks] = csv
  .trim()
  .split("\n")
  .map((line) => line.split(",").slice(1));
const answers = items.map((item, index) => [item, Number(marks[index])]);
const oneStudent = {
  type: "application/json",
  body: JSON.stringify({ students: [{ id: "1", answers: Object.fromEntries(answers) }] }),
};

async function measureSpeed() {
  const step = JSON.stringify({ answers: answers.slice(0, 3).map(([item, score]) => ({ item, score })) });
  const cases = [
    ["one student, JSON", "diagnose", oneStudent],
    ["one student, CSV", "diagnose", { type: "text/csv", body: csv }],
    ["30 students, CSV", "diagnose", { type: "text/csv", body: Buffer.from(exam.batch(30)).toString() }],
    ["an adaptive step", "next", { type: "application/json", body: step }],
  ];
  const rows = [];
  for (const [title, route, request] of cases) {
    await applyLoad(`${dataset}/${route}`, { ...request, seconds: 2 });
    const { perSecond, median, p99, errors } = await applyLoad(`${dataset}/${route}`, {
      ...request,
      seconds: 5,
    });
    rows.push([title, Math.round(perSecond), median.toFixed(1), p99.toFixed(1), errors]);
  }
  const title =
    "Warm HTTP, 8 connections (target for one student: 3,000 a second, 99th percentile under 10 ms)";
  printTable(title, ["Request", "A second", "Median, ms", "99th percentile, ms", "Errors"], rows);
}

/** One student's requests, alone and while 4 MB requests follow one another. The builds take turns. */
async function compareBuilds() {
  const baselineStore = scratch.path("baseline");
  if (BASELINE) timeBuild(BASELINE, "train", exam.folder, "--store", baselineStore);
  const baseline = BASELINE && (await startServerOf(BASELINE, baselineStore));
  const builds = Object.entries({ "This build": server, ...(baseline && { Baseline: baseline }) }).map(
    ([name, { url }]) => ({ name, url: `${url}/v1/datasets/exam/diagnose`, rates: [] }),
  );
  const rows = [];
  try {
    for (const { url } of builds) await applyLoad(url, { ...oneStudent, seconds: 2 });
    for (const _ of range(5)) {
      for (const { url, rates } of builds)
        rates.push((await applyLoad(url, { ...oneStudent, seconds: 2 })).perSecond);
    }
    for (const { name, url, rates } of builds) {
      const [rate, { p99, errors, large }] = [quantile(rates, 0.5), await besideLargeRequests(url)];
      const ratio = baseline ? (rate / quantile(builds[1].rates, 0.5)).toFixed(2) : "";
      rows.push([name, Math.round(rate), ratio, p99.toFixed(1), large, errors]);
    }
  } finally {
    if (baseline) await baseline.stop();
  }
  printTable(
    "One student (targets: 0.8 × the baseline, and a 99th percentile under 50 ms beside a 4 MB request)",
    [
      "Build",
      "A second",
      "× baseline",
      "99th percentile beside 4 MB, ms",
      "4 MB requests answered",
      "Errors",
    ],
    rows,
  );
}

async function besideLargeRequests(url) {
  const body = exam.batch(60_000);
  let [isLoading, large, refused] = [true, 0, 0];
  const loading = applyLoad(url, { ...oneStudent, seconds: 5 }).finally(() => {
    isLoading = false;
  });
  while (isLoading) {
    const response = await fetch(url, { method: "POST", headers: { "content-type": "text/csv" }, body });
    await response.arrayBuffer();
    if (response.ok) large++;
    else refused++;
  }
  const { p99, errors } = await loading;
  return { p99, errors: errors + refused, large };
}

async function soak() {
  const answerOf = new Map();
  const firstSeen = new Map();
  let wrong = 0;
  const check = ({ release, students }, sentAt) => {
    if (!answerOf.has(release)) firstSeen.set(release, performance.now());
    answerOf.set(release, answerOf.get(release) ?? JSON.stringify(students));
    const isStale = sentAt > firstSeen.get(release + 1) + PICK_UP_MILLISECONDS;
    if (isStale || answerOf.get(release) !== JSON.stringify(students)) wrong++;
  };
  let load;
  const loading = applyLoad(`${dataset}/diagnose`, { ...oneStudent, seconds: SOAK_SECONDS, check }).then(
    (result) => {
      load = result;
    },
  );
  const memory = [];
  for (let round = 0; !load; round++) {
    scratch.write("store/batches/exam", {
      [`${round}.csv`]: Buffer.from(exam.batch(10)).toString().replace(/^N/gm, `N${round}-`),
    });
    await fetch(`${dataset}/retrain`, { method: "POST" });
    await Promise.race([loading, sleep(RETRAIN_EVERY_MILLISECONDS)]);
    memory.push(Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)])) / 1024));
  }
  // Each release's answer is checked against a fresh process that loads that very release.
  const body = `${scratch.write("soak", { "student.json": oneStudent.body })}/student.json`;
  for (const [release, answer] of answerOf) {
    const { students } = await skillscopeJson(
      "diagnose",
      "exam",
      body,
      "--release",
      String(release),
      "--store",
      store,
    );
    if (JSON.stringify(students) !== answer) wrong++;
  }
  printTable(
    `${SOAK_SECONDS} s under load, retraining every ${RETRAIN_EVERY_MILLISECONDS / 1000} s`,
    [
      "Requests",
      "Errors",
      "Releases served",
      "Wrong or stale answers",
      "99th percentile, ms",
      "MB after each retraining",
    ],
    [[load.requests, load.errors, answerOf.size, wrong, load.p99.toFixed(1), memory.join(" ")]],
  );
  if (load.errors + wrong > 0) process.exitCode = 1;
}

await (process.argv.includes("soak") ? soak() : measureSpeed().then(compareBuilds)).finally(server.stop);
