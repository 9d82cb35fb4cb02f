import type { VNode } from "preact";
import type { TestView } from "../../../shared/pipeline/taking/schemas.ts";
import { Section } from "../../views/parts/layout.tsx";
import { dayOf } from "../../views/words.ts";
import { datasetPath, fetchFile } from "../api.ts";
import { Problem, useLoaded } from "../requests.tsx";
import { ask, Results } from "../results.tsx";

/** Asked for directly, since a retraining that is withheld must not cost the class its results. */
export function TestResults({ dataset, view }: { dataset: string; view: TestView }): VNode {
  const { value, error } = useLoaded(async () => {
    const file = `${view.title.slice(0, 100)}.csv`;
    const body = await fetchFile(file, datasetPath(dataset, "tests", view.test, "responses"));
    const call = { method: "POST", query: { detail: true, file }, body } as const;
    const replied = await ask(datasetPath(dataset, "diagnose"), call, {
      file,
      date: dayOf(new Date(view.createdAt)),
    });
    // Marks that differ from the key are the answers that the teacher has accepted.
    const notices = replied.reply.notices.filter(({ code }) => code !== "key-not-used");
    return { ...replied, reply: { ...replied.reply, notices } };
  }, []);
  return (
    <Section id="test-results" title="Results of this test">
      {value ? <Results replied={value} /> : <Problem error={error} />}
    </Section>
  );
}
