import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "./api.ts";
import { inPageWords } from "./setting-words.ts";
import { TokenForm } from "./token-form.tsx";

export interface Loaded<Value> {
  readonly value?: Value;
  readonly error?: Error;
  readonly loading: boolean;
}

/**
 * Loads again whenever the inputs change, or have then rested for `pause` milliseconds. The last value stays
 * until then, and a late answer is dropped.
 */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  inputs: readonly unknown[],
  pause = 0,
): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value>>({ loading: true });
  useEffect(() => {
    let current = true;
    setState(({ value, error }) => ({ value, error, loading: true }));
    const start = (): Promise<unknown> =>
      load().then(
        (value) => current && setState({ value, loading: false }),
        (error) => current && setState(({ value }) => ({ value, error, loading: false })),
      );
    const timer = setTimeout(start, state.value === undefined ? 0 : pause);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, inputs);
  return state;
}

/** An input for `useLoaded` that changes on demand, and when the user comes back from another window or tab. */
export function useRefresh(): [number, () => void] {
  const [refreshes, setRefreshes] = useState(0);
  const refresh = (): void => setRefreshes((count) => count + 1);
  useEffect(() => {
    const events = new AbortController();
    addEventListener("focus", refresh, events);
    return () => events.abort();
  }, []);
  return [refreshes, refresh];
}

export interface Action {
  readonly busy: boolean;
  readonly error?: Error;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Something that a button does, with whether it is under way and how it failed. A failure lasts until the inputs change. */
export function useAction(inputs: readonly unknown[] = []): Action {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  useEffect(() => setState(({ busy }) => ({ busy })), inputs);
  async function run(work: () => Promise<unknown>): Promise<void> {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    }
  }
  return { ...state, run };
}

export function Problem({ error }: { error?: { readonly message: string } }): VNode | null {
  const box = useRef<HTMLParagraphElement>(null);
  // On a phone the button that failed can be a screen away.
  useEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, [error?.message]);
  if (!error) return null;
  return (
    <>
      <p ref={box} class="error" role="alert">
        {inPageWords(error.message)}
      </p>
      {error instanceof ApiError && error.details.code === "unauthorised" && <TokenForm />}
    </>
  );
}
