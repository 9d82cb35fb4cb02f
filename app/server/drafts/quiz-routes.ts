import * as z from "zod";
import { readFiles } from "../../../functions/api/bodies.ts";
import { type Route, route } from "../../../functions/api/route.ts";
import { InputError, parseInput, quote } from "../../../shared/contracts/errors.ts";
import type { SourceFile } from "../../../shared/contracts/files.ts";
import { readQuizTable } from "../../../shared/kinds/mastery/course/schedule.ts";
import { checkNameIsOwn, replaceFiles, trainRequest } from "../../../shared/pipeline/datasets.ts";
import { isCourse, quizOf, roleOf, SETTINGS, tableOf } from "../../../shared/pipeline/kinds.ts";
import { checkFileName, foldedName } from "../../../shared/pipeline/names.ts";
import { prepareSnapshot } from "../../../shared/pipeline/prepare.ts";
import { currentFiles } from "../../../shared/pipeline/snapshot.ts";
import type { Store } from "../../../shared/storage/store.ts";
import { parseJson } from "../../../shared/tables/json.ts";
import { nameKey, retypedKey } from "../../../shared/tables/names.ts";
import { outlineResponses } from "../../../shared/tables/responses.ts";
import { joinItems } from "../../drafts/draft.ts";
import type { QuizOutline } from "../../drafts/review.ts";
import { proposalSchema } from "../../drafts/schemas.ts";
import { oneAtATime, responseSettings, storedName } from "./proposal.ts";
import { draftOf } from "./read-grids.ts";
import { gridFile, tableFile } from "./write-grids.ts";

const named = z.object({ dataset: z.string(), quiz: z.string() });

async function courseFiles(store: Store, dataset: string): Promise<readonly SourceFile[]> {
  const files = (await currentFiles(store, dataset)).files();
  if (files.length === 0 || isCourse(files.map(({ name }) => name))) return files;
  throw new InputError("wrong-kind", `${quote(dataset)} is not a course. Give the course a name of its own.`);
}

/** The name under which the course already has this quiz, or else the name itself. */
function quizNamed(files: readonly SourceFile[], quiz: string): string {
  const held = files.flatMap(({ name }) => quizOf(name) ?? []);
  return held.find((other) => foldedName(other) === foldedName(quiz)) ?? checkFileName(quiz);
}

const outOfFolder = ({ name, bytes }: SourceFile): SourceFile => ({
  name: name.slice(name.indexOf("/") + 1),
  bytes,
});

/** The course's table of quizzes with a row for this one, if it has such a table and that lacks the row. */
async function withRowFor(quiz: string, files: readonly SourceFile[]): Promise<SourceFile | undefined> {
  const file = files.find(({ name }) => roleOf(name) === "quizzes");
  if (!file) return undefined;
  const { table, column, listed } = await readQuizTable(file);
  if (listed.includes(nameKey(quiz))) return undefined;
  const rows = [...table.rows, table.header.map((_, at) => (at === column ? quiz : ""))];
  return tableFile(
    "quizzes.csv",
    rows,
    table.header.map((title, at) => [title, (cells) => cells[at]]),
  );
}

/** The page's work on one quiz of a course. The form holds the answers as `responses`. */
export const QUIZ_ROUTES: readonly Route[] = [
  route({
    method: "post",
    heavy: true,
    body: "file",
    path: "/v1/draft/quiz",
    summary: "The items of a quiz's answers, with the course's skills and any ticks that they have",
    query: named,
    async handle({ services, limits }, context, { dataset, quiz }) {
      const { file } = await readFiles(context, "responses", limits.maxUploadBytes);
      const files = await courseFiles(services.store, dataset);
      const settingsFiles = files.filter(({ name }) => roleOf(name) === SETTINGS);
      const qMatrices = files.filter(({ name }) => roleOf(name) === "qmatrix");
      const drafts = await Promise.all(
        qMatrices.map((each) => draftOf([...settingsFiles, outOfFolder(each)])),
      );
      const [own, shared] = [quizNamed(files, quiz), undefined].map(
        (folder) => drafts[qMatrices.findIndex(({ name }) => quizOf(name) === folder)],
      );
      const { items, ids } = await outlineResponses(
        file,
        responseSettings((await draftOf(settingsFiles)).settings),
      );
      const spellings = new Map(
        drafts.flatMap(({ qmatrix }) => qmatrix.skills).map((skill) => [retypedKey(skill), skill]),
      );
      const joined = joinItems((own ?? shared)?.qmatrix.items ?? [], items).filter(({ shown }) => shown);
      const outline: QuizOutline = {
        studentCount: ids.length,
        skills: [...spellings.values()],
        items: joined.map(({ item }) => ({
          ...item,
          skills: item.skills.map((skill) => spellings.get(retypedKey(skill)) ?? skill),
        })),
        isTicked: joined.every(({ isNew }) => !isNew),
      };
      return context.json(outline);
    },
  }),
  route({
    method: "put",
    path: "/v1/draft/quiz",
    summary:
      "Add or replace a quiz and train, unless the course would then have a fault. Without grids, its ticks stay",
    query: named,
    handle: ({ services: { store, queues }, limits }, context, { dataset, quiz }) =>
      oneAtATime(async () => {
        const { file, responses } = await readFiles(context, "proposal", limits.maxUploadBytes);
        if (!responses) throw new InputError("bad-request", "The form holds no file called responses.");
        const { grids } = parseInput(proposalSchema, parseJson(file, "bad-request"), "bad-request");
        await checkNameIsOwn(store, dataset);
        const held = await courseFiles(store, dataset);
        const added = [
          { ...responses, name: storedName("responses", responses.name) },
          grids && gridFile("qmatrix", grids),
        ].flatMap((each) =>
          each ? { name: `${quizNamed(held, quiz)}/${each.name}`, bytes: each.bytes } : [],
        );
        const listing = await withRowFor(quizNamed(held, quiz), held);
        if (listing) added.push(listing);
        const files = [
          ...held.filter(({ name }) => !added.some((each) => tableOf(each.name) === tableOf(name))),
          ...added,
        ];
        await prepareSnapshot({ files, batches: [] });
        const request = await trainRequest(store, dataset);
        await replaceFiles(store, dataset, files);
        await queues.requests.send([request]);
        return context.json({ afterRun: request.afterRun });
      }),
  }),
];
