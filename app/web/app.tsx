import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Masthead } from "../views/parts/layout.tsx";
import { DatasetPage } from "./dataset-page.tsx";
import { Home } from "./home.tsx";
import { ReplyPanel } from "./reply-panel.tsx";
import { Link, useRoute } from "./route.tsx";

export function App(): VNode {
  const { dataset, view } = useRoute();
  const tagging = !dataset && view === "bloom";
  const place = dataset || (tagging ? "Bloom's levels" : "Your quizzes");
  useEffect(() => {
    document.title = `${place} · Skillscope`;
    document.querySelector("h1")?.focus();
  }, [place]);
  return (
    <>
      <header class="top">
        <nav aria-label="Skillscope">
          <Link to={{}} class="brand">
            <img src="/icon.svg" alt="" width="18" height="18" /> Skillscope
          </Link>
          <Link to={{}} current={!dataset && !tagging}>
            Quizzes
          </Link>
          <Link to={{ view: "bloom" }} current={tagging}>
            Bloom's levels
          </Link>
        </nav>
      </header>
      <main class="report">
        {dataset && <DatasetPage key={dataset} dataset={dataset} view={view} />}
        {!dataset && !tagging && <Home />}
        {tagging && (
          <>
            <Masthead title="Bloom's levels" note="What kind of thinking each question asks for." />
            <ReplyPanel />
          </>
        )}
      </main>
    </>
  );
}
