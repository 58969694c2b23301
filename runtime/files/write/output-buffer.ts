import { POWERS_OF_TEN } from '../../../model/values/exact.ts';
import { LONGEST_PUT, putAscii, putPadded, putWhole } from '../../rows/ascii.ts';
import type { Content } from './staged-file.ts';

const PIECE_BYTES = 512 * 1024;
/** A job may have hundreds of partitions, each with a buffer, and few rows. */
const FIRST_PIECE_BYTES = 4096;
/** From this size on, bytes that are appended become a piece as they are. */
const UNCOPIED_BYTES = 32 * 1024;
/** A sign, sixteen digits, a point, and the zeros before a small fraction. */
const MAX_NUMBER_BYTES = 48;
const MINUS = 0x2d;
const POINT = 0x2e;
/** Nine digits fit 32 bits. */
const BILLION = 1e9;

/** Gathers a file's bytes between flushes. Formats write values straight into it, with no text in between. */
export class OutputBuffer implements Content {
  private piece = Buffer.allocUnsafeSlow(FIRST_PIECE_BYTES);
  /** Whoever writes to these directly calls `reserve` first, and moves `at` on. */
  bytes: Uint8Array = this.piece;
  view = new DataView(this.bytes.buffer);
  at = 0;
  /** The bytes before this have been handed over. */
  private start = 0;
  private readonly full: Uint8Array[] = [];
  private fullBytes = 0;

  /** How many bytes it holds. */
  get length(): number {
    return this.fullBytes + this.at - this.start;
  }

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.at++] = byte;
  }

  /** They must not change afterwards. */
  append(from: Uint8Array, start: number, end: number): void {
    if (end - start >= UNCOPIED_BYTES) {
      this.endPiece();
      this.addPiece(from.subarray(start, end));
      return;
    }
    this.reserve(end - start);
    const { bytes, at } = this;
    if (end - start > 128) bytes.set(from.subarray(start, end), at);
    else for (let index = start; index < end; index++) bytes[at - start + index] = from[index] ?? 0;
    this.at += end - start;
  }

  text(text: string): void {
    this.reserve(3 * text.length + 3);
    const end = text.length <= LONGEST_PUT ? putAscii(this.view, this.at, text, 0, 0, 0) : -1;
    this.at = end < 0 ? this.at + this.piece.write(text, this.at) : end;
  }

  /** Writes `units / 10^scale` with all its decimals. `units` is whole, and has at most 15 digits. */
  number(units: number, scale: number, mark = POINT): void {
    this.reserve(MAX_NUMBER_BYTES);
    const { bytes, view } = this;
    if (units < 0) bytes[this.at++] = MINUS;
    const size = Math.abs(units);
    const high = Math.floor(size / BILLION);
    const low = size - high * BILLION;
    let end: number;
    if (scale >= 9 && size < (POWERS_OF_TEN[scale] ?? 0))
      end = putPadded(view, putPadded(view, this.at, high, scale - 8), low, 9);
    else if (high > 0) end = putPadded(view, putWhole(view, this.at, high), low, 9);
    else
      end =
        scale > 0 && size < (POWERS_OF_TEN[scale] ?? 0)
          ? putPadded(view, this.at, low, scale + 1)
          : putWhole(view, this.at, low);
    for (let at = end; at > end - scale; at--) bytes[at] = bytes[at - 1] ?? 0;
    if (scale > 0) bytes[end++ - scale] = mark;
    this.at = end;
  }

  takeFull(): Uint8Array[] {
    this.fullBytes = 0;
    return this.full.splice(0);
  }

  takeAll(): Uint8Array[] {
    this.endPiece();
    return this.takeFull();
  }

  /** Copies all that it holds, and uses its memory again. It is not for a buffer whose pieces are taken. */
  moveTo(target: Uint8Array): void {
    let at = 0;
    for (const piece of this.takeAll()) {
      target.set(piece, at);
      at += piece.length;
    }
    this.start = this.at = 0;
  }

  reserve(size: number): void {
    if (this.at + size > this.bytes.length) this.startPiece(size);
  }

  private startPiece(size: number): void {
    this.endPiece();
    this.bytes = this.piece = Buffer.allocUnsafeSlow(Math.max(size, Math.min(4 * this.bytes.length, PIECE_BYTES)));
    this.view = new DataView(this.bytes.buffer);
    this.start = this.at = 0;
  }

  private endPiece(): void {
    if (this.at > this.start) this.addPiece(this.bytes.subarray(this.start, this.at));
    this.start = this.at;
  }

  private addPiece(piece: Uint8Array): void {
    this.full.push(piece);
    this.fullBytes += piece.length;
  }
}
