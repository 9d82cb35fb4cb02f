import { routeKey } from "../../../functions/api/route.ts";
import { ROUTES } from "../../../functions/api/routes.ts";

/** A request as an HTTP API hands it over, in payload format 2.0: with the route that it took, and its path decoded. */
export function httpEvent(method: string, target: string, body?: Uint8Array | object) {
  const [path, rawQueryString = ""] = target.split("?");
  const takes = (key: string) =>
    new RegExp(`^${key.replace(/\{\w+\+\}/, ".+").replace(/\{\w+\}/g, "[^/]+")}$`).test(`${method} ${path}`);
  const isFile = body instanceof Uint8Array;
  return {
    version: "2.0",
    routeKey: ROUTES.map(routeKey).find(takes),
    rawPath: decodeURIComponent(path),
    rawQueryString,
    isBase64Encoded: isFile,
    headers: {
      host: "api.example.invalid",
      "content-type": isFile ? "application/octet-stream" : "application/json",
    },
    requestContext: { domainName: "api.example.invalid", http: { method } },
    body: isFile ? Buffer.from(body).toString("base64") : JSON.stringify(body),
  };
}
