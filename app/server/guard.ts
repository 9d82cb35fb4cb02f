import { createHash, timingSafeEqual } from "node:crypto";
import type { Context } from "hono";
import type { Admit } from "../../functions/api/handler.ts";
import { BURST_SECONDS, type Route } from "../../functions/api/route.ts";
import { InputError } from "../../shared/contracts/errors.ts";

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** What API Gateway does for the stack. The one token stands for operators and callers alike. */
export function createGuard(token: string | undefined, now: () => number = Date.now): Admit {
  const wanted = token === undefined ? undefined : digest(`Bearer ${token}`);
  const throttle = createThrottle(now);
  return (context, route) => {
    refuseOtherSites(context, token !== undefined);
    const needsToken = wanted && route?.audience !== "public";
    if (needsToken && !timingSafeEqual(digest(context.req.header("authorization") ?? ""), wanted))
      throw new InputError("unauthorised", "Send the token as: Authorization: Bearer <token>");
    if (route) throttle(route);
  };
}

/**
 * Any web page can make a browser call a local port: the Origin gives a cross-site call away, and the Host
 * a name that was pointed at this machine.
 */
function refuseOtherSites({ req }: Context, allowsAnyHost: boolean): void {
  const [host = "", origin] = [req.header("host"), req.header("origin")];
  if (!allowsAnyHost && !isLoopback(host.replace(/:\d+$/, "")))
    throw new InputError("foreign-host", "Call this server as localhost or 127.0.0.1.");
  if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`)
    throw new InputError("foreign-origin", "Pages of other sites may not call this server.");
}

/** Each request takes up its share of a second, and a route may be booked only so far ahead. */
function createThrottle(now: () => number): (route: Route) => void {
  const bookedUntil = new Map<Route, number>();
  return (route) => {
    if (route.requestsPerSecond === undefined) return;
    const time = now();
    const until = Math.max(time, bookedUntil.get(route) ?? time) + 1000 / route.requestsPerSecond;
    if (until > time + 1000 * BURST_SECONDS)
      throw new InputError("throttled", "There are too many requests just now. Try again in a moment.");
    bookedUntil.set(route, until);
  };
}
