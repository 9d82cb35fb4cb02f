import {
  isFullGrid,
  NOT_GIVEN,
  type Response,
  type Responses,
  RIGHT,
  SKIPPED,
  UNANSWERED,
} from "./responses.ts";

/** From students × items of RIGHT, WRONG or UNANSWERED. */
export function responsesOfMarks(marks: Int8Array, itemCount: number): Responses {
  const writer = new ResponseWriter(itemCount, marks.length / itemCount);
  for (let first = 0; first < marks.length; first += itemCount) {
    for (let item = 0; item < itemCount; item++) {
      if (marks[first + item] !== UNANSWERED) writer.add(item, Number(marks[first + item] === RIGHT));
    }
    writer.endStudent();
  }
  return writer.finish();
}

/** These students' responses to these items, both in the order given. */
export function selectResponses(
  responses: Responses,
  students: readonly number[],
  items: readonly number[] = Array.from({ length: responses.itemCount }, (_, item) => item),
): Responses {
  const isAll = (chosen: readonly number[], count: number): boolean =>
    chosen.length === count && chosen.every((position, at) => position === at);
  if (isFullGrid(responses) && isAll(students, responses.studentCount) && isAll(items, responses.itemCount))
    return responses;
  const { starts, codes, itemStarts, distinct } = responses;
  const places = new Int32Array(responses.itemCount).fill(-1);
  for (const [place, item] of items.entries()) places[item] = place;
  const writer = new ResponseWriter(
    items.length,
    students.length,
    Math.min(codes.length, students.length * items.length),
    distinct,
  );
  let [list, length, order, placed, own] = [-1, -1, [] as number[], [] as number[], codes];
  for (const student of students) {
    if (itemStarts[student] !== list || starts[student + 1] - starts[student] !== length) {
      [list, length] = [itemStarts[student], starts[student + 1] - starts[student]];
      const placeAt = (offset: number): number => places[responses.items[list + offset]];
      order = [...Array(length).keys()]
        .filter((offset) => placeAt(offset) >= 0)
        .sort((a, b) => placeAt(a) - placeAt(b));
      [placed, own] = [order.map(placeAt), codes.slice(0, order.length)];
    }
    for (let at = 0, first = starts[student]; at < order.length; at++) own[at] = codes[first + order[at]];
    writer.addStudent(placed, own);
  }
  return writer.finish();
}

/** The commonest responses have fixed codes: 0 for wrong, 1 for right and 2 for a skip. */
const PLAIN: readonly Response[] = [{ credit: 0 }, { credit: 1 }, { credit: SKIPPED }];

/** Collects responses a student at a time. */
export class ResponseWriter {
  private readonly distinct: Response[];
  private readonly known = new Map<string | undefined, Map<number, number>>();
  private readonly starts: Int32Array;
  private readonly itemStarts: Int32Array;
  private codes: Uint8Array | Uint32Array;
  private items: Uint16Array;
  private studentCount = 0;
  private codeCount = 0;
  private itemEnd = 0;
  private lastItems?: readonly number[];

  /** `expected` is a guess at the number of responses, which saves copying as they come. */
  constructor(
    private readonly itemCount: number,
    maxStudents: number,
    expected = 0,
    distinct = PLAIN,
  ) {
    this.distinct = [...distinct];
    this.starts = new Int32Array(maxStudents + 1);
    this.itemStarts = new Int32Array(maxStudents);
    this.codes = new (distinct.length > 256 ? Uint32Array : Uint8Array)(expected + itemCount);
    this.items = new Uint16Array(itemCount);
  }

  /** A student has one response to an item at most. */
  add(item: number, credit: number, option?: string): void {
    if (credit !== NOT_GIVEN) this.addCode(item, this.codeOf(credit, option));
  }

  addCode(item: number, code: number): void {
    this.items[this.itemEnd++] = item;
    this.codes[this.codeCount++] = code;
  }

  endStudent(): void {
    const { starts, itemStarts, items, itemCount, codeCount, itemEnd } = this;
    const student = this.studentCount++;
    this.lastItems = undefined;
    const own = itemEnd - (codeCount - starts[student]);
    const last = student > 0 ? itemStarts[student - 1] : 0;
    let at = own;
    for (let other = last; at < itemEnd && other < own && items[other] === items[at]; other++) at++;
    itemStarts[student] = at === itemEnd ? last : own;
    starts[student + 1] = codeCount;
    const isLast = student === itemStarts.length - 1;
    if (at === itemEnd) this.itemEnd = own;
    else if (!isLast) this.items = withRoom(items, itemEnd + itemCount);
    if (!isLast && codeCount + itemCount > this.codes.length)
      this.codes = withRoom(this.codes, codeCount + itemCount);
  }

  /** A whole student at once, which is quickest when `items` is the very list that the last one had. */
  addStudent(items: readonly number[], codes: Uint8Array | Uint32Array): void {
    const student = this.studentCount;
    if (this.lastItems === items && this.codeCount + 2 * this.itemCount <= this.codes.length) {
      this.codes.set(codes, this.codeCount);
      this.codeCount += codes.length;
      this.itemStarts[student] = this.itemStarts[student - 1];
      this.starts[++this.studentCount] = this.codeCount;
    } else {
      for (let at = 0; at < items.length; at++) this.addCode(items[at], codes[at]);
      this.endStudent();
    }
    this.lastItems = items;
  }

  finish(): Responses {
    const { studentCount, itemCount, distinct } = this;
    return {
      studentCount,
      itemCount,
      distinct,
      starts: this.starts.subarray(0, studentCount + 1),
      codes: this.codes.subarray(0, this.codeCount),
      itemStarts: this.itemStarts.subarray(0, studentCount),
      items: this.items.subarray(0, this.itemEnd),
    };
  }

  codeOf(credit: number, option?: string): number {
    if (option === undefined && (credit === 0 || credit === 1)) return credit;
    if (credit === SKIPPED) return 2;
    const codes = this.known.get(option) ?? new Map<number, number>();
    const code = codes.get(credit) ?? this.distinct.length;
    if (code < this.distinct.length) return code;
    this.distinct.push({ credit, option });
    this.known.set(option, codes.set(credit, code));
    if (code === 256) this.codes = Uint32Array.from(this.codes);
    return code;
  }
}

function withRoom<List extends Uint8Array | Uint16Array | Uint32Array>(list: List, length: number): List {
  if (length <= list.length) return list;
  const longer = new (list.constructor as new (length: number) => List)(2 * length);
  longer.set(list);
  return longer;
}

/**
 * Joins rows into students: `owners` has each row's student, or −1 for a row to drop. A later response to
 * an item replaces an earlier one. Whoever skipped everything was absent, and is left with no response.
 */
export function joinRows(rows: Responses, owners: ArrayLike<number>, studentCount: number): Responses {
  const { starts, codes, itemStarts, items, distinct, itemCount } = rows;
  const isSkip = (code: number): boolean => distinct[code].credit === SKIPPED;
  let isJoined = owners.length === studentCount;
  for (let row = 0; isJoined && row < studentCount; row++) {
    let at = starts[row];
    while (at < starts[row + 1] && isSkip(codes[at])) at++;
    isJoined = owners[row] === row && (at === starts[row] || at < starts[row + 1]);
  }
  if (isJoined) return rows;

  const [lastRows, earlierRows] = [new Int32Array(studentCount).fill(-1), new Int32Array(owners.length)];
  for (let row = 0; row < owners.length; row++) {
    if (owners[row] >= 0) [earlierRows[row], lastRows[owners[row]]] = [lastRows[owners[row]], row];
  }
  const writer = new ResponseWriter(itemCount, studentCount, codes.length, distinct);
  const [seenBy, codeOf] = [new Int32Array(itemCount).fill(-1), new Uint32Array(itemCount)];
  for (let student = 0; student < studentCount; student++) {
    const given: number[] = [];
    for (let row = lastRows[student]; row >= 0; row = earlierRows[row]) {
      for (let at = starts[row], place = itemStarts[row]; at < starts[row + 1]; at++, place++) {
        if (seenBy[items[place]] === student) continue;
        seenBy[items[place]] = student;
        codeOf[items[place]] = codes[at];
        given.push(items[place]);
      }
    }
    if (!given.every((item) => isSkip(codeOf[item])))
      for (const item of given) writer.addCode(item, codeOf[item]);
    writer.endStudent();
  }
  return writer.finish();
}
