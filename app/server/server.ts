import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { createApi } from "../../functions/api/handler.ts";
import { InputError } from "../../shared/contracts/errors.ts";
import type { Log } from "../../shared/pipeline/services.ts";
import { MAX_FILE_BYTES } from "../../shared/tables/limits.ts";
import { isBucket } from "../local/location.ts";
import { watchStore } from "../local/watcher.ts";
import { openWorkspace } from "../local/workspace.ts";
import { webAssets } from "../web/page.ts";
import { addExampleRoutes } from "./examples.ts";
import { isLoopback, refusalOf } from "./guard.ts";

export interface ServerOptions {
  readonly location: string;
  readonly host: string;
  readonly port: number;
  readonly token?: string;
  readonly log: Log;
}

const SHORTEST_TOKEN = 16;
const FOLDER_WATCH_MILLISECONDS = 400;
const BUCKET_WATCH_MILLISECONDS = 2000;

const PAGE_HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "no-cache",
};

/** Serves the API and the page until the process ends, and gives their address. */
export async function startServer({ location, host, port, token, log }: ServerOptions): Promise<string> {
  if (token === undefined ? !isLoopback(host) : token.length < SHORTEST_TOKEN) {
    throw new InputError(
      "token-needed",
      `Serving beyond this machine needs a token, of ${SHORTEST_TOKEN} characters or more. Set SKILLSCOPE_TOKEN.`,
    );
  }
  const { services, runner } = await openWorkspace(location, { keepMainThreadFree: true, log });
  const app = createApi(services, { maxUploadBytes: MAX_FILE_BYTES });
  addExampleRoutes(app, services);
  const assets = webAssets();
  for (const { path, type, body } of assets) {
    app.get(path, (context) => context.body(body, 200, { "content-type": type, ...PAGE_HEADERS }));
  }

  const listener = getRequestListener(app.fetch);
  const server = createServer((request, response) => {
    // The page holds no data, and must load before it can send the token.
    const isPage = assets.some(({ path }) => path === request.url?.split("?", 1)[0]);
    const refusal = refusalOf(request.headers, isPage, token);
    if (!refusal) return listener(request, response);
    response.writeHead(refusal.status, { "content-type": "application/json" });
    return response.end(JSON.stringify({ error: refusal.error }));
  });
  const address = await listen(server, host, port);
  if (runner)
    void watchStore(runner, isBucket(location) ? BUCKET_WATCH_MILLISECONDS : FOLDER_WATCH_MILLISECONDS);
  return `http://${isIPv6(host) ? `[${host}]` : host}:${address.port}`;
}

async function listen(server: Server, host: string, port: number): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), "listening");
    return server.address() as AddressInfo;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      "cannot-listen",
      `Cannot listen on ${host}, port ${port} (${code}). Choose another with --port.`,
    );
  }
}
