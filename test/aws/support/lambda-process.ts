import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export interface LambdaSettings {
  /** The staged bundle. */
  readonly folder: string;
  readonly handler: string;
  readonly environment: Readonly<Record<string, string>>;
  /** What `.ci/lambda install` made: Node 24 and aws-lambda-ric. Without it, this Node and a stand-in. */
  readonly runtime?: string;
}

const LARGEST_REPLY = 6 * 2 ** 20;

export type LambdaProcess = Awaited<ReturnType<typeof startLambda>>;

/** One function instance, behind a mock of Lambda's Runtime API on loopback. */
export async function startLambda({ folder, handler, environment, runtime }: LambdaSettings) {
  const signals = new EventEmitter();
  let asking: ServerResponse | undefined;
  const server = createServer(async (request, response) => {
    if (request.url?.endsWith("/next")) {
      asking = response;
      signals.emit("asking");
      return;
    }
    const body = await text(request);
    response.writeHead(202).end();
    if (!request.url?.endsWith("/response")) signals.emit("error", new Error(`${handler} failed: ${body}`));
    else if (Buffer.byteLength(body) > LARGEST_REPLY)
      signals.emit("error", new Error("The reply is too large for Lambda"));
    else signals.emit("reply", JSON.parse(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const [node, client] = runtime
    ? [join(runtime, "node/bin/node"), join(runtime, "ric/node_modules/aws-lambda-ric/index.mjs")]
    : [process.execPath, fileURLToPath(new URL("runtime-client.mjs", import.meta.url))];
  const child = spawn(node, [client], {
    cwd: folder,
    env: {
      ...environment,
      AWS_LAMBDA_RUNTIME_API: `127.0.0.1:${(server.address() as AddressInfo).port}`,
      LAMBDA_TASK_ROOT: folder,
      _HANDLER: handler,
      AWS_LAMBDA_FUNCTION_NAME: handler,
      AWS_LAMBDA_FUNCTION_VERSION: "$LATEST",
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: "3008",
      AWS_LAMBDA_LOG_GROUP_NAME: "logs",
      AWS_LAMBDA_LOG_STREAM_NAME: "stream",
    },
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
  child.on(
    "close",
    () => signals.listenerCount("error") && signals.emit("error", new Error(`${handler} exited: ${log}`)),
  );

  let invocations = 0;
  return {
    /** Since the process started, from Linux's /proc. */
    usage() {
      const [stat, status] = ["stat", "status"].map((file) =>
        readFileSync(`/proc/${child.pid}/${file}`, "utf8"),
      );
      const [user, system] = stat.slice(stat.lastIndexOf(")")).split(" ").slice(12).map(Number);
      return {
        cpuSeconds: (user + system) / 100,
        megabytes: Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024,
      };
    },
    /** Whether a file of this name is loaded as native code. */
    hasLoaded: (name: string) => readFileSync(`/proc/${child.pid}/maps`, "utf8").includes(name),
    log: () => log,
    async invoke(event: object) {
      if (!asking) await once(signals, "asking");
      const response = asking as ServerResponse;
      asking = undefined;
      response.writeHead(200, {
        "content-type": "application/json",
        "lambda-runtime-aws-request-id": `request-${++invocations}`,
        "lambda-runtime-deadline-ms": `${Date.now() + 900_000}`,
        "lambda-runtime-invoked-function-arn": `arn:aws:lambda:us-east-1:000000000000:function:${handler}`,
      });
      response.end(JSON.stringify(event));
      return (await once(signals, "reply"))[0];
    },
    stop() {
      child.kill("SIGKILL");
      server.closeAllConnections();
      server.close();
    },
  };
}
