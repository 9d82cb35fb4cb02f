import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import type { TestView } from "../../../shared/pipeline/taking/schemas.ts";
import { PrintButton } from "../../views/parts/layout.tsx";
import { nameOf } from "../../views/words.ts";
import { download } from "../api.ts";
import { csvFile } from "../csv-file.ts";

const ADDRESS = "skillscope-students-address";
const THIS_COMPUTER = /\/\/(localhost|127\.|\[::1\]|0\.0\.0\.0|\[::\])/;

/** A slip for each student, to cut out. */
export function Slips({ view: { title, students } }: { view: TestView }): VNode {
  const [address, setAddress] = useState(localStorage.getItem(ADDRESS) ?? location.origin);
  const page = `${address
    .trim()
    .replace(/^(?!https?:)/i, "http://")
    .replace(/\/+$/, "")}/take/test`;
  const slips = students.flatMap(({ id, name, code }) =>
    code ? { id, name, code: code.replace(/.{4}(?!$)/g, "$&-"), link: `${page}#${code}` } : [],
  );
  function keep(typed: string): void {
    localStorage.setItem(ADDRESS, typed);
    setAddress(typed);
  }
  const rows = slips.map(({ id, name = "", code, link }) => [id, name, code, link]);
  const save = (): void =>
    download(csvFile(`${title}-links.csv`, { columns: ["id", "name", "code", "link"], rows }));
  return (
    <>
      <div class="fields">
        <label class="growing">
          The address at which students reach this server
          <input defaultValue={address} onChange={(event) => keep(event.currentTarget.value)} />
        </label>
        <PrintButton>Print the codes</PrintButton>
        <button type="button" onClick={save}>
          Download the links
        </button>
      </div>
      {THIS_COMPUTER.test(page) && (
        <p class="notices warning">
          This address works on this computer alone. For other devices, start serve with --host 0.0.0.0 and a
          token, and type this computer's address on your network above.
        </p>
      )}
      <ul class="slips">
        {slips.map((slip) => (
          <li key={slip.id}>
            <QrCode text={slip.link} />
            <div>
              <strong class="block">{nameOf(slip)}</strong>
              <small class="block">{title}</small>
              <a class="block" href={slip.link} target="_blank" rel="noreferrer noopener">
                {page}
              </a>
              <span class="code">{slip.code}</span>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

function QrCode({ text }: { text: string }): VNode {
  const { size, data } = useMemo(() => encode(text, { ecc: "M", border: 2 }), [text]);
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges" aria-hidden="true">
      <path d={squares.join("")} />
    </svg>
  );
}
