import { fileURLToPath } from "node:url";
import type { Context } from "hono";
import { sendBody } from "../../functions/api/bodies.ts";
import type { Route } from "../../functions/api/route.ts";
import { InputError, quote } from "../../shared/contracts/errors.ts";
import { replaceAndTrain } from "../../shared/pipeline/datasets.ts";
import type { Kind } from "../../shared/pipeline/kinds.ts";
import { currentFiles, fingerprintOf } from "../../shared/pipeline/snapshot.ts";
import { readDatasetFolder, readSourceFile } from "../local/folder.ts";

const EXAMPLES: readonly { name: string; kind: Kind; description: string }[] = [
  {
    name: "exam",
    kind: "mastery",
    description: "A simulated quiz on fractions, with labels for some students",
  },
  { name: "course", kind: "course", description: "A simulated term of six weekly quizzes on fractions" },
  { name: "gradebook", kind: "grades", description: "A simulated gradebook with final grades" },
  { name: "questions", kind: "bloom", description: "Model-labelled questions at each of Bloom's levels" },
  { name: "bank", kind: "adaptive", description: "Arithmetic items for an adaptive test" },
];

/** The build copies the examples beside the program. */
const pathOf = (name: string): string => fileURLToPath(new URL(`./examples/${name}`, import.meta.url));

function exampleOf(context: Context): string {
  const name = context.req.param("name") ?? "";
  if (EXAMPLES.some((example) => example.name === name)) return name;
  throw new InputError("no-such-file", `There is no example ${quote(name)}.`);
}

/** What the web page offers in an empty store. */
export const EXAMPLE_ROUTES: readonly Route[] = [
  {
    method: "get",
    path: "/v1/examples",
    summary: "The examples that come with the program",
    handle: async (_, context) => context.json({ examples: EXAMPLES }),
  },
  {
    method: "get",
    path: "/v1/examples/{name}/sample",
    summary: "A file to try on an example's model",
    async handle(_, context) {
      const { bytes } = await readSourceFile(pathOf(`${exampleOf(context)}.new.csv`));
      return sendBody(context, bytes, "csv");
    },
  },
  {
    method: "post",
    path: "/v1/examples/{name}",
    summary: "Copy an example into the store, and train it",
    async handle({ services }, context) {
      const dataset = exampleOf(context);
      const { files } = await readDatasetFolder(pathOf(dataset));
      const { objects, fingerprint } = await currentFiles(services.store, dataset);
      if (objects.length > 0 && fingerprint !== fingerprintOf(files)) {
        throw new InputError(
          "conflict",
          `You have a dataset called ${quote(dataset)}, and the example would replace it.`,
        );
      }
      return context.json({ dataset, afterRun: await replaceAndTrain(services, dataset, files) });
    },
  },
];
