import type { Screen } from "../../../shared/pipeline/taking/attempts.ts";

const TRIES = 5;
const FIRST_PAUSE_MILLISECONDS = 400;
const TIMEOUT_MILLISECONDS = 15_000;

/** A repeated request counts once, so one that may have been lost is simply sent again. */
export async function call(name: "resume" | "answer", body: object): Promise<Screen> {
  for (let tried = 1; ; tried++) {
    const response = await fetch(name, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
    }).catch(() => undefined);
    const reply = await response?.json().catch(() => undefined);
    if (response?.ok && reply) return reply;
    const isRefused = response && reply?.error && response.status < 500 && response.status !== 429;
    if (isRefused || tried === TRIES)
      throw new Error(
        reply?.error?.message ?? "There is no connection. Your earlier answers are safe. Try again.",
      );
    // At random, so that a class that was refused together does not come back together.
    const pause = FIRST_PAUSE_MILLISECONDS * 2 ** (tried - 1) * (0.5 + Math.random());
    await new Promise((resume) => setTimeout(resume, pause));
  }
}
