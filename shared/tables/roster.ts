import type { Ids } from "../contracts/responses.ts";
import { hashStep } from "../numerics/hash.ts";
import { ownCopy } from "./cells.ts";

const BLOCK_IDS = 1024;

/**
 * Numbers students in order of first appearance. A million strings would take twice the memory of their text, and
 * much of the time in garbage collection, so ids are joined in blocks. Filling a Map would take as long as reading
 * the answers, so they are found in an open-addressed table, which is not needed while they come in order.
 */
export class Roster implements Ids {
  length = 0;
  private readonly blocks: string[] = [];
  private readonly unjoined: string[] = [];
  /** Per student, where the id ends in its block. */
  private readonly ends: Int32Array;
  private last?: string;
  /** A student's number plus one in the low bits, and the top of the id's hash above it. */
  private slots?: Int32Array;

  constructor(capacity: number) {
    this.ends = new Int32Array(capacity);
  }

  /** The student's number, which is new if the id is. */
  enrol(id: string): number {
    const { last, length } = this;
    if (id === last) return length - 1;
    const isNext = !this.slots && (last === undefined || follows(id, last));
    const student = isNext ? length : this.numberOf(id, length);
    if (student < length) return student;
    this.last = id;
    this.ends[length] = this.startOf(length) + id.length;
    if (this.unjoined.push(id) === BLOCK_IDS) this.blocks.push(this.unjoined.splice(0).join(""));
    return this.length++;
  }

  /** Ends enrolment, and lets go of the file's text, of which unjoined ids are views. */
  close(): Ids {
    this.blocks.push(ownCopy(this.unjoined.splice(0).join("")));
    this.last = undefined;
    this.slots = undefined;
    return this;
  }

  at(student: number): string {
    const block = this.blocks[Math.floor(student / BLOCK_IDS)];
    return block?.slice(this.startOf(student), this.ends[student]) ?? this.unjoined[student % BLOCK_IDS];
  }

  *[Symbol.iterator](): Iterator<string> {
    for (let student = 0; student < this.length; student++) yield this.at(student);
  }

  private startOf(student: number): number {
    return student % BLOCK_IDS === 0 ? 0 : this.ends[student - 1];
  }

  /** The number under which the id is in the table, where it is put as `unlisted` if it is not. */
  private numberOf(id: string, unlisted: number): number {
    if (!this.slots) {
      this.slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * this.ends.length + 2)));
      for (let student = 0; student < this.length; student++) this.numberOf(this.at(student), student);
    }
    let hash = 0;
    for (let at = 0; at < id.length; at++) hash = hashStep(hash, id.charCodeAt(at));
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const student = (slots[slot] & mask) - 1;
      if (((slots[slot] ^ hash) & ~mask) === 0 && this.at(student) === id) return student;
    }
    slots[slot] = (hash & ~mask) | (unlisted + 1);
    return unlisted;
  }
}

/** Shorter ids first, so that 10 follows 9. */
function follows(id: string, last: string): boolean {
  return id.length === last.length ? id > last : id.length > last.length;
}
