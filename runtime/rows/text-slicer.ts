/** A slice keeps the text that it was cut from alive, so that must stay small. */
const WINDOW_BYTES = 2048;
/** V8 copies a shorter slice. */
const SHORTEST_SHARING = 13;

/** Makes strings of ASCII bytes. Decoding a window once and slicing it is several times faster than decoding each. */
export class TextSlicer {
  private bytes: Buffer = Buffer.alloc(0);
  private window = '';
  private from = 0;
  private to = 0;

  /** Pass 0 where the bytes are not read in order. */
  constructor(private readonly windowBytes = WINDOW_BYTES) {}

  reset(bytes: Buffer): void {
    this.bytes = bytes;
    this.from = this.to = 0;
  }

  slice(start: number, end: number): string {
    if (end > this.to || start < this.from) this.move(start, end);
    return this.window.slice(start - this.from, end - this.from);
  }

  /** For bytes that may be any UTF-8. */
  decode(start: number, end: number): string {
    return this.bytes.toString(undefined, start, end);
  }

  private move(start: number, end: number): void {
    this.window = this.bytes.toString('latin1', start, Math.max(end, start + this.windowBytes));
    this.from = start;
    this.to = start + this.window.length;
  }
}

/** For a value that is kept beyond its row: text that holds on to no window. Joining and cutting it makes V8 copy it. */
export function detached<Kept>(value: Kept): Kept | string {
  return typeof value === 'string' && value.length >= SHORTEST_SHARING ? ` ${value}`.slice(1) : value;
}
