import { hashStep } from "../numerics/hash.ts";

/** From this length V8 keeps a piece of text as a view, so an uncopied id would keep the whole file in memory. */
const SHORTEST_VIEW = 13;

/**
 * Numbers students in order of first appearance. It is an open-addressed table because filling a Map
 * with a million ids takes as long as reading their answers.
 */
export class Roster {
  size = 0;
  /** Allocated once, since growing it would leave twice its size behind as garbage. */
  private readonly list: string[];
  /** A student's number plus one in the low bits, and the top of the id's hash above it. */
  private readonly slots: Int32Array;

  constructor(capacity: number) {
    this.list = new Array(capacity);
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * capacity + 2)));
  }

  /** The student's number, which is new if the id is. */
  enrol(id: string): number {
    let hash = 0;
    for (let at = 0; at < id.length; at++) hash = hashStep(hash, id.charCodeAt(at));
    const { slots, list } = this;
    const mask = slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const student = (slots[slot] & mask) - 1;
      if (((slots[slot] ^ hash) & ~mask) === 0 && list[student] === id) return student;
    }
    list[this.size++] = id.length < SHORTEST_VIEW ? id : Buffer.from(id).toString();
    slots[slot] = (hash & ~mask) | this.size;
    return this.size - 1;
  }

  /** Ends enrolment. */
  close(): string[] {
    this.list.length = this.size;
    return this.list;
  }
}
