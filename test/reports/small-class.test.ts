import { renderToString } from "preact-render-to-string";
import { expect, test } from "vitest";
import { SmallClassNote } from "../../app/views/inspection/small-class.tsx";

const noteOn = (answered) =>
  renderToString(
    SmallClassNote({
      items: [0.4, -0.2, null].map((restCorrelation, at) => ({
        item: `Q${at + 1}`,
        answered,
        restCorrelation,
        flags: [],
      })),
    }),
  );

test("a small class is told what its checks can miss, and which key to look at", () => {
  expect(noteOn(32)).toMatch(/With 32 students.*wrong key can pass.*key of Q2 yourself/);
  expect(noteOn(500)).toBe("");
});
