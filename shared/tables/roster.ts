import { hashStep } from "../numerics/hash.ts";
import { ownCopy } from "./cells.ts";

/**
 * Numbers students in order of first appearance. It is an open-addressed table because filling a Map
 * with a million ids takes as long as reading their answers. While the ids come in order, it needs none.
 */
export class Roster {
  size = 0;
  /** Allocated once, since growing it would leave twice its size behind as garbage. */
  private readonly list: string[];
  /** A student's number plus one in the low bits, and the top of the id's hash above it. */
  private slots?: Int32Array;

  constructor(capacity: number) {
    this.list = new Array(capacity);
  }

  /** The student's number, which is new if the id is. */
  enrol(id: string): number {
    const { list, size } = this;
    const last = size > 0 ? list[size - 1] : undefined;
    if (id === last) return size - 1;
    const own = ownCopy(id);
    const isNext = !this.slots && (last === undefined || follows(own, last));
    const student = isNext ? size : this.numberOf(own, size);
    if (student === size) list[this.size++] = own;
    return student;
  }

  /** The number under which the id is in the table, where it is put as `unlisted` if it is not. */
  private numberOf(id: string, unlisted: number): number {
    const { list } = this;
    if (!this.slots) {
      this.slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * list.length + 2)));
      for (let student = 0; student < this.size; student++) this.numberOf(list[student], student);
    }
    let hash = 0;
    for (let at = 0; at < id.length; at++) hash = hashStep(hash, id.charCodeAt(at));
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const student = (slots[slot] & mask) - 1;
      if (((slots[slot] ^ hash) & ~mask) === 0 && list[student] === id) return student;
    }
    slots[slot] = (hash & ~mask) | (unlisted + 1);
    return unlisted;
  }

  /** Ends enrolment. */
  close(): string[] {
    this.list.length = this.size;
    return this.list;
  }
}

/** Shorter ids first, so that 10 follows 9. */
function follows(id: string, last: string): boolean {
  return id.length === last.length ? id > last : id.length > last.length;
}
