// Stands in for aws-lambda-ric, which takes a minute to compile and needs Node 22. CI uses the real one.
import { createRequire } from "node:module";

const { AWS_LAMBDA_RUNTIME_API, LAMBDA_TASK_ROOT, _HANDLER } = process.env;
const [file, name] = _HANDLER.split(".");
const handler = createRequire(import.meta.url)(`${LAMBDA_TASK_ROOT}/${file}.cjs`)[name];
const invocations = `http://${AWS_LAMBDA_RUNTIME_API}/2018-06-01/runtime/invocation`;
for (;;) {
  const next = await fetch(`${invocations}/next`);
  const awsRequestId = next.headers.get("lambda-runtime-aws-request-id");
  const deadline = Number(next.headers.get("lambda-runtime-deadline-ms"));
  const context = { awsRequestId, getRemainingTimeInMillis: () => deadline - Date.now() };
  const body = JSON.stringify((await handler(await next.json(), context)) ?? null);
  await fetch(`${invocations}/${awsRequestId}/response`, { method: "POST", body });
}
