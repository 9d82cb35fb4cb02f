import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Where the user is. It lives in the query, which leaves the fragment to a report's own links. */
export interface Route {
  readonly dataset?: string;
  readonly view?: string;
  /** The quiz of a course that is being edited. */
  readonly quiz?: string;
  /** The test by link that is showing. */
  readonly test?: string;
  readonly step?: string;
  /** A setting whose control should have the keyboard. */
  readonly setting?: string;
}

/** Where a dataset, or a quiz of a course, is edited. */
export function editRoute({ dataset, quiz }: Pick<Route, "dataset" | "quiz">, step?: string): Route {
  return { dataset, view: quiz === undefined ? "setup" : "quizzes", quiz, step };
}

function addressOf(route: Route): string {
  const query = String(new URLSearchParams(Object.entries(route).filter(([, value]) => value !== undefined)));
  return query ? `/?${query}` : "/";
}

export function goTo(route: Route): void {
  history.pushState(null, "", addressOf(route));
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

export function dropFragment(): void {
  history.replaceState(null, "", location.pathname + location.search);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function useRoute(): Route {
  const [search, setSearch] = useState(location.search);
  useEffect(() => {
    const events = new AbortController();
    addEventListener("popstate", () => setSearch(location.search), events);
    return () => events.abort();
  }, []);
  return Object.fromEntries(new URLSearchParams(search));
}

interface LinkProps {
  readonly to: Route;
  readonly current?: boolean;
  readonly class?: string;
  readonly children: ComponentChildren;
}

export function Link({ to, current, class: style, children }: LinkProps): VNode {
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    goTo(to);
  }
  return (
    <a href={addressOf(to)} class={style} aria-current={current ? "page" : undefined} onClick={follow}>
      {children}
    </a>
  );
}
