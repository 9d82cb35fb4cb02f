import { readdirSync, readFileSync } from "node:fs";
import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { ensureString } from "ensure-string";
import Papa from "papaparse";
import { expect, vi } from "vitest";
import { InputError } from "../../shared/contracts/errors.ts";
import { forEachResponse, rightOrWrong, SKIPPED } from "../../shared/contracts/responses.ts";
import { readQMatrix } from "../../shared/kinds/mastery/data/qmatrix-file.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import { textFile } from "../support/public-data.ts";

// Tests of the source get the decoder that the build binds.
vi.stubGlobal("TextDecoder", TextDecoder);

export const EXPORTS = [
  "blackboard",
  "canvas",
  "google-forms",
  "gradescope",
  "long",
  "microsoft-forms",
  "moodle-grades",
  "moodle-responses",
  "spreadsheet",
  "zipgrade",
  "zipgrade-phone",
];

export const exportFile = (name) => ({
  name: `${name}.csv`,
  bytes: readFileSync(new URL(`../fixtures/exports/${name}.csv`, import.meta.url)),
});

export const exportText = (name) => ensureString(exportFile(name).bytes);
export const exportCells = (name) => Papa.parse(exportText(name).trimEnd()).data;
export const expectedLines = (name) => exportText(`${name}.expected`).trim().split("\n").slice(1);

export const csv = (...lines) => textFile("f.csv", `${lines.join("\n")}\n`);
export const named = (...names) => names.map((name) => ({ name }));
export const codes = ({ notices }) => notices.map(({ code }) => code);

/** Each student as `id,1,0,`. */
export function linesOf({ ids, items, responses }) {
  const answers = rightOrWrong(responses);
  return [...ids].map((id, student) => {
    const marks = answers.subarray(student * items.length, (student + 1) * items.length);
    return [id, ...[...marks].map((mark) => ({ 1: "1", "-1": "0", 0: "" })[mark] ?? `bad ${mark}`)].join();
  });
}

export const readLines = async (file, options) => linesOf(await readResponses(file, options));

/** The details of the InputError that `reading` must end in. */
export async function refusal(reading) {
  const error = await reading.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.details;
}

export const fromCells = (rows, delimiter = ",") => csv(Papa.unparse(rows, { delimiter }));
export const edited = (name, ...changes) =>
  csv(changes.reduce((text, [from, to]) => text.replaceAll(from, to), exportText(name)));
export const withoutColumns = (name, drops) => {
  const rows = exportCells(name);
  return fromCells(rows.map((cells) => cells.filter((_, column) => !drops(rows[0][column]))));
};
export const FIVE = named("Q1", "Q2", "Q3", "Q4", "Q5");
export const keyed = (...keys) => ({ items: keys.map((key, at) => ({ name: `Q${at + 1}`, key })) });

/** Each student as `id,0.5,skip,`, where an item that was not given is empty. */
export function creditLines({ ids, items, responses }) {
  const lines = [...ids].map((id) => [id, ...items.map(() => "")]);
  forEachResponse(responses, (student, item, { credit }) => {
    lines[student][item + 1] = credit === SKIPPED ? "skip" : credit;
  });
  return lines.map(String);
}

/** A file of one of the samples that were once misread, whatever its extension. */
export function sampleFile(sample, stem) {
  const folder = new URL(`../fixtures/misread/${sample}/`, import.meta.url);
  const name = readdirSync(folder).find((file) => file.startsWith(stem));
  return { name, bytes: readFileSync(new URL(name, folder)) };
}

export const sampleLines = (sample) =>
  ensureString(sampleFile(sample, "expected").bytes).trim().split(/\r?\n/);

const hasQMatrix = (name) =>
  readdirSync(new URL(`../fixtures/misread/${name}`, import.meta.url)).includes("qmatrix.csv");

export async function readSample(name, settings = {}, known?) {
  const file = sampleFile(name, "input");
  const qmatrix =
    hasQMatrix(name) && (await readQMatrix(sampleFile(name, "qmatrix"), { responses: file, settings }));
  return readResponses(file, {
    items: known ?? (qmatrix.items || undefined),
    marking: { creditThreshold: 1, ...settings },
  });
}

export const tableOf = (read) => [["id", ...read.items].join(), ...linesOf(read)];
