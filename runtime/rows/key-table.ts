// A hash table outside the heap. It has no limit of 16.7 million entries as a Map has, the collector never walks it, its
// size is known, and threads can share it.

import { mix } from './hash.ts';
import { renewed } from './renewed.ts';
import { copyWords, pageOf, type BytePage, type ValueWriter } from './value-bytes.ts';

/** An address is a page's number, and then so many bits for a word in it. A larger entry has a page to itself. */
const PAGE_BITS = 18;
const PAGE_WORDS = 1 << PAGE_BITS;
const FIRST_PAGE_WORDS = 256;
const FIRST_SLOTS = 16;
const MOST_LOAD = 0.6;
const NEARLY = 0.99;
/** A smaller table is left to the collector. */
const LARGE_BYTES = 8 * 1024 * 1024;

/** Addresses have 31 bits, and up to half of a page may go unused. */
export const MOST_TABLE_BYTES = 4 * 1024 ** 3;

/** What another thread needs to search a table. */
export interface TableMemory {
  readonly slots: ArrayBufferLike;
  readonly pages: readonly ArrayBufferLike[];
}

/**
 * An entry is its key's length, its key, and then content of the owner's, all in words. Each method that finds or makes
 * an entry leaves the table on it: `words[at]` is then the first word of its content.
 */
export class KeyTable {
  page: BytePage;
  words: Int32Array;
  at = 0;
  address = 0;
  /** The memory that it has taken. Slots that it has outgrown count, since they are freed only later. */
  bytes = 0;
  /** How many keys it has. */
  size = 0;

  /** Pairs of a hash and an address. No entry is at address 0. */
  private slots: Int32Array;
  private pages: BytePage[] = [];
  /** The first free word of the last page. */
  private free = 1;
  /** Where the last search ended. */
  private slot = 0;
  private hash = 0;

  constructor(private readonly allocate = (bytes: number): ArrayBufferLike => new ArrayBuffer(bytes)) {
    this.slots = this.newSlots(FIRST_SLOTS);
    this.page = this.addPage(FIRST_PAGE_WORDS);
    this.words = this.page.words;
  }

  /** With the larger slots that it is about to need, so that its owner can spill before they are taken. */
  get bytesSoon(): number {
    const { length, byteLength } = this.slots;
    return this.bytes + (2 * this.size > NEARLY * MOST_LOAD * length ? 2 * byteLength : 0);
  }

  /** Searches for all that has been written to `key`. */
  find(key: ValueWriter): boolean {
    const length = key.align();
    const wanted = key.words;
    let hash = length;
    for (let at = 0; at < length; at++) {
      hash = Math.imul(hash ^ (wanted[at] ?? 0), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    this.hash = hash = mix(hash) | 0;
    const { slots } = this;
    const mask = slots.length - 2;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const address = slots[slot + 1] ?? 0;
      this.slot = slot;
      if (address === 0) return false;
      if (slots[slot] === hash && this.holds(address, wanted, length)) return true;
    }
  }

  /** Follows a `find` of the same key. If that found an entry, later searches find this one instead. */
  add(key: ValueWriter, contentWords: number): void {
    const length = key.at >> 2;
    this.append(contentWords, length);
    copyWords(key.words, 0, length, this.words, this.at - length);
    const { address } = this;
    const { slots, slot } = this;
    if (slots[slot + 1] === 0) this.size++;
    slots[slot] = this.hash;
    slots[slot + 1] = address;
    if (2 * this.size > MOST_LOAD * slots.length) this.grow();
  }

  /** Makes an entry that only its address leads to. */
  append(contentWords: number, keyWords = 0): void {
    const needed = 1 + keyWords + contentWords;
    const room = this.pages[this.pages.length - 1]?.words.length ?? 0;
    if (this.free + needed > room) {
      this.addPage(Math.max(needed, Math.min(2 * room, PAGE_WORDS)));
      this.free = 0;
    }
    const start = this.free;
    this.free += needed;
    this.moveTo(((this.pages.length - 1) << PAGE_BITS) | start);
    this.words[start] = keyWords;
    this.at = start + 1 + keyWords;
  }

  moveTo(address: number): void {
    const page = this.pages[address >> PAGE_BITS] ?? this.page;
    // Storing a reference costs a write barrier.
    if (page !== this.page) ({ words: this.words } = this.page = page);
    this.address = address;
    const start = address & (PAGE_WORDS - 1);
    this.at = start + 1 + (this.words[start] ?? 0);
  }

  /** Copies an aligned writer into the current entry's content, after so many words. */
  fill(skipped: number, { words, at }: ValueWriter): void {
    copyWords(words, 0, at >> 2, this.words, this.at + skipped);
  }

  firstKeyWord(): number {
    return this.words[(this.address & (PAGE_WORDS - 1)) + 1] ?? 0;
  }

  /** Writes the current entry's key, less its first words. */
  copyKey(to: ValueWriter, skipped = 0): void {
    const start = (this.address & (PAGE_WORDS - 1)) + 1 + skipped;
    to.putWords(this.words, start, this.at - start);
  }

  /** Moves to the entry of each key, in no useful order. */
  forEach(visit: () => void): void {
    const { slots } = this;
    for (let slot = 1; slot < slots.length; slot += 2) {
      const address = slots[slot] ?? 0;
      if (address === 0) continue;
      this.moveTo(address);
      visit();
    }
  }

  clear(): void {
    // Or the next table would grow beside this one's memory.
    const dropped = this.bytes > LARGE_BYTES ? [this.slots, ...this.pages.slice(1).map(({ words }) => words)] : [];
    if (this.slots.length === 2 * FIRST_SLOTS) this.slots.fill(0);
    else this.slots = this.newSlots(FIRST_SLOTS);
    this.pages.length = 1;
    this.moveTo(0);
    this.bytes = this.slots.byteLength + this.words.byteLength;
    this.size = 0;
    this.free = 1;
    for (const { buffer } of dropped)
      if (buffer instanceof ArrayBuffer && buffer !== this.slots.buffer) renewed(buffer);
  }

  memory(): TableMemory {
    return { slots: this.slots.buffer, pages: this.pages.map(({ words }) => words.buffer) };
  }

  /** From now on it searches another table's entries, and nothing may be added to either. */
  adopt({ slots, pages }: TableMemory): void {
    this.slots = new Int32Array(slots);
    this.pages = pages.map(pageOf);
  }

  private holds(address: number, wanted: Int32Array, length: number): boolean {
    this.moveTo(address);
    const { words } = this;
    const start = (address & (PAGE_WORDS - 1)) + 1;
    if (this.at !== start + length) return false;
    for (let at = 0; at < length; at++) if (words[start + at] !== wanted[at]) return false;
    return true;
  }

  private addPage(words: number): BytePage {
    const page = pageOf(this.allocate(4 * words));
    this.pages.push(page);
    this.bytes += 4 * words;
    return page;
  }

  private newSlots(count: number): Int32Array {
    this.bytes += 8 * count;
    return new Int32Array(this.allocate(8 * count));
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = this.newSlots(old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      const hash = old[from] ?? 0;
      const address = old[from + 1] ?? 0;
      if (address === 0) continue;
      let slot = (hash << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = hash;
      slots[slot + 1] = address;
    }
  }
}
