import type { VNode } from "preact";
import type { Kind } from "../../shared/pipeline/kinds.ts";
import { Section } from "../views/parts/layout.tsx";
import { fetchJson, send } from "./api.ts";
import { KIND_WORDS } from "./kind-words.ts";
import { Problem, useAction, useLoaded } from "./requests.tsx";
import { goTo } from "./route.tsx";

interface Example {
  readonly name: string;
  readonly kind: Kind;
  readonly description: string;
}

const examplePath = (name: string): string => `/v1/examples/${encodeURIComponent(name)}`;

/** The new class that ships with an example. A user's own dataset may bear the same name, and gets none. */
export function sampleOf(dataset: string): string | null {
  return sessionStorage.getItem(examplePath(dataset));
}

export function Examples({ taken }: { taken: readonly string[] }): VNode | null {
  const { value } = useLoaded(() => fetchJson<{ examples: Example[] }>("/v1/examples"), []);
  const { busy, error, run } = useAction();
  const examples = value?.examples.filter(({ name }) => !taken.includes(name)) ?? [];
  async function load({ name: dataset, kind }: Example): Promise<void> {
    await send(examplePath(dataset), { method: "POST" });
    if (kind !== "adaptive") sessionStorage.setItem(examplePath(dataset), `${examplePath(dataset)}/sample`);
    goTo({ dataset, view: kind === "adaptive" ? "test" : "results" });
  }
  if (examples.length === 0) return null;
  return (
    <Section
      title="Or try an example"
      lead="Each is simulated or written for the purpose, and trains in seconds."
    >
      <Problem error={error} />
      <div class="cards roomy">
        {examples.map((example) => (
          <div class="card offer">
            <h3>{KIND_WORDS[example.kind].name}</h3>
            <p class="note">{example.description}</p>
            <button type="button" disabled={busy} onClick={() => run(() => load(example))}>
              Try the {example.name} example
            </button>
          </div>
        ))}
      </div>
    </Section>
  );
}
