import type { ResponseWriter } from "../../contracts/response-writer.ts";
import { NOT_GIVEN } from "../../contracts/responses.ts";
import { type Cells, ownCopy } from "../cells.ts";
import type { Recorder, Scoring } from "./layout.ts";

/** In a shorter file, remembering costs more than it saves. */
const MIN_ROWS = 100;
const MAX_REMEMBERED = 256;
const ASCII = 128;
const ZERO = "0".charCodeAt(0);
const UNKNOWN = -1;

/**
 * Returns what scores a row and writes its responses. `places` has each item's place among the responses, or −1.
 * A column repeats a few texts, so a row whose cells have all been met before is written without scoring them again.
 */
export function rowWriter(
  writer: ResponseWriter,
  { score, columns }: Scoring,
  places: readonly number[],
  rowCount: number,
): (cells: Cells, row: number) => void {
  const memory = columns && rowCount >= MIN_ROWS ? new CellCodes(columns, places) : undefined;
  let current: Cells = [];
  const record: Recorder = (item, credit, option) => {
    if (places[item] < 0 || credit === NOT_GIVEN) return;
    const code = writer.codeOf(credit, option);
    writer.addCode(places[item], code);
    if (code < 256) memory?.learn(current, item, code);
  };
  return (cells, row) => {
    if (memory?.recall(cells)) return writer.addStudent(memory.places, memory.codes);
    current = cells;
    score(cells, row, record);
    writer.endStudent();
  };
}

/** For each item that is kept, the response that each text of its cell gave. */
class CellCodes {
  readonly places: readonly number[];
  /** Of the row last recalled. */
  readonly codes: Uint8Array;
  private readonly columns: Int32Array;
  private readonly width: number;
  private readonly positions: ReadonlyMap<number, number>;
  private readonly byCharacter: Int16Array;
  private readonly byText: readonly Map<string, number>[];

  constructor(columns: readonly number[], places: readonly number[]) {
    const items = [...places.keys()].filter((item) => places[item] >= 0);
    this.places = items.map((item) => places[item]);
    this.codes = new Uint8Array(items.length);
    this.columns = Int32Array.from(items, (item) => columns[item]);
    this.width = Math.max(...columns) + 1;
    this.positions = new Map(items.map((item, at) => [item, at]));
    this.byCharacter = new Int16Array(ASCII * items.length).fill(UNKNOWN);
    this.byText = items.map(() => new Map());
  }

  learn(cells: Cells, item: number, code: number): void {
    const at = this.positions.get(item) ?? 0;
    const [text = "", known] = [cells[this.columns[at]], this.byText[at]];
    if (text.length === 1 && text.charCodeAt(0) < ASCII)
      this.byCharacter[ASCII * at + text.charCodeAt(0)] = code;
    else if (known.size < MAX_REMEMBERED && !known.has(text)) known.set(ownCopy(text), code);
  }

  recall(cells: Cells): boolean {
    const { columns, codes, byCharacter, byText } = this;
    if (cells.length < this.width) return false;
    for (let at = 0; at < columns.length; at++) {
      const text = cells[columns[at]];
      // Comparing with the two usual marks is quicker than reading a character.
      const one = Number(text === "1");
      const character =
        one | Number(text === "0") ? ZERO + one : text.length === 1 ? text.charCodeAt(0) : ASCII;
      const code =
        character < ASCII ? byCharacter[ASCII * at + character] : (byText[at].get(text) ?? UNKNOWN);
      if (code === UNKNOWN) return false;
      codes[at] = code;
    }
    return true;
  }
}
