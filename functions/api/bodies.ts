import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { InputError } from "../../shared/contracts/errors.ts";
import type { SourceFile } from "../../shared/contracts/files.ts";
import type { Query } from "../../shared/contracts/replier.ts";
import { parseJson } from "../../shared/tables/json.ts";

/** What fits, encoded, in the 6 MB of a Lambda's event. `serve` keeps to it too, so that both behave alike. */
export const MAX_QUERY_BYTES = 4 * 2 ** 20;

export function tooLarge(what: string, maxBytes: number): InputError {
  return new InputError(
    "too-large",
    `The ${what} is over the limit of ${Math.floor(maxBytes / 1e6)} MB. Put a large class in the bucket under ` +
      "batches/<dataset>/, and its result appears under results/<dataset>/. A dataset's own files go under datasets/<dataset>/.",
  );
}

export async function readBytes(context: Context, maxBytes: number): Promise<Uint8Array> {
  const refuse = (): never => {
    throw tooLarge("body", maxBytes);
  };
  // The middleware makes a stream of every body, which costs more than a diagnosis, so a stated length goes first.
  const stated = context.req.header("content-length");
  if (stated === undefined && !context.req.bodyCache.arrayBuffer)
    await bodyLimit({ maxSize: maxBytes, onError: refuse })(context, async () => undefined);
  else if (Number(stated) > maxBytes) refuse();
  return new Uint8Array(await context.req.arrayBuffer());
}

/** The files of a form by field name; any other body is the one file, under `file`. */
export async function readFiles(
  context: Context,
  name: string,
  maxBytes: number,
): Promise<{ file: SourceFile } & Record<string, SourceFile | undefined>> {
  const bytes = await readBytes(context, maxBytes);
  if (!context.req.header("content-type")?.startsWith("multipart/form-data"))
    return { file: { name, bytes } };
  const form = await context.req.formData().catch(() => new FormData());
  const files: [string, SourceFile][] = [];
  for (const [field, part] of form) {
    if (typeof part !== "string")
      files.push([field, { name: part.name, bytes: new Uint8Array(await part.arrayBuffer()) }]);
  }
  if (files.length === 0)
    throw new InputError("bad-request", "The form holds no file. Send one in a field called file.");
  return { file: files[0][1], ...Object.fromEntries(files) };
}

const OPENING_BRACE = 0x7b;

export async function readQuery(context: Context, name = "body"): Promise<Query> {
  const { file } = await readFiles(context, name, MAX_QUERY_BYTES);
  const type = context.req.header("content-type") ?? "";
  // curl calls every body a form unless told otherwise.
  const isJson = type.includes("json") || (file.bytes[0] === OPENING_BRACE && !type.includes("csv"));
  return isJson ? { json: parseJson(file, "bad-request") } : { file };
}

export async function readJson(context: Context): Promise<unknown> {
  return parseJson({ name: "body", bytes: await readBytes(context, MAX_QUERY_BYTES) }, "bad-request");
}

export const CONTENT_TYPES: Readonly<Record<string, string>> = {
  json: "application/json",
  csv: "text/csv; charset=utf-8",
  html: "text/html; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** `format` is a file extension. Anything but JSON is a download, so no upload is ever shown as a page. */
export function sendBody(
  context: Context,
  body: string | Uint8Array,
  format: string,
  maxBytes?: number,
): Response {
  if (maxBytes !== undefined && Buffer.byteLength(body) > maxBytes) throw tooLarge("reply", maxBytes);
  return context.body(body as string | Uint8Array<ArrayBuffer>, 200, {
    "content-type": CONTENT_TYPES[format] ?? "application/octet-stream",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    ...(format !== "json" && { "content-disposition": "attachment" }),
  });
}
