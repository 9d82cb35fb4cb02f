import type { ErrorDetails } from "../../shared/contracts/errors.ts";
import { dropFragment } from "./route.tsx";

export class ApiError extends Error {
  constructor(readonly details: ErrorDetails) {
    super(details.message);
  }
}

export interface Call {
  readonly method?: "GET" | "POST" | "PUT" | "DELETE";
  readonly query?: Readonly<Record<string, string | number | boolean | null | undefined>>;
  readonly body?: Blob | FormData;
}

const TOKEN = "skillscope-token";

export const keepToken = (token: string): void => sessionStorage.setItem(TOKEN, token);

/** Moves the token out of the address, where it would be bookmarked or shown on a projector, if it is there. */
export function takeTokenFromAddress(): boolean {
  // A token is pasted as it is, so its `+` is no space and its `&` ends nothing.
  const token = new URLSearchParams(location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)).get("token");
  if (token === null) return false;
  keepToken(token);
  dropFragment();
  return true;
}

export function datasetPath(dataset: string, ...rest: string[]): string {
  return `/v1/datasets/${[dataset, ...rest].map(encodeURIComponent).join("/")}`;
}

/** Calls the server that the page came from. Every failure is an ApiError in words for the user. */
export async function send(path: string, { method = "GET", query = {}, body }: Call = {}): Promise<Response> {
  const given = Object.entries(query).flatMap(([name, value]) =>
    (value ?? "") === "" ? [] : [[name, String(value)]],
  );
  const token = sessionStorage.getItem(TOKEN);
  // A header cannot hold other characters, and `fetch` would fail as if the server were down.
  const headers: HeadersInit = token && /^[ -ÿ]+$/.test(token) ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(`${path}?${new URLSearchParams(given)}`, { method, headers, body }).catch(
    () => {
      const message =
        "The server did not answer. Check that skillscope serve is still running, and try again.";
      throw new ApiError({ code: "no-answer", message });
    },
  );
  if (response.ok) return response;
  if (response.status === 401) {
    const message = token
      ? "That is not this server's token. Check it, and enter it again."
      : "This server needs its token. Whoever started the server has it.";
    throw new ApiError({ code: "unauthorised", message });
  }
  const fallback = { code: "failed", message: `The server answered with status ${response.status}.` };
  throw new ApiError((await response.json().catch(() => ({}))).error ?? fallback);
}

export async function fetchJson<Json>(path: string, call?: Call): Promise<Json> {
  return (await send(path, call)).json();
}

/** The content is left untyped, as an upload is: the server decides from the bytes how to read a table. */
export async function fetchFile(name: string, path: string, call?: Call): Promise<File> {
  return new File([await (await send(path, call)).arrayBuffer()], name);
}

/** A copy in memory, since a browser refuses to read a chosen file again once it has changed on disk. */
export async function heldInMemory(file: File): Promise<File> {
  return new File([await file.arrayBuffer()], file.name);
}

export function jsonBody(value: object): Blob {
  return new Blob([JSON.stringify(value)], { type: "application/json" });
}

const DOWNLOAD_MILLISECONDS = 60_000;

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
