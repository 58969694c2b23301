// A response whose body can be read any number of times.

import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { ByteSpool } from '../files/byte-spool.ts';
import { accessError, fileError, type NamedFile } from '../files/file-error.ts';
import { isGzip } from '../files/file-signature.ts';
import { LINES_NAME } from '../json/detect-format.ts';
import type { JsonFile } from '../json/json-reading.ts';
import type { Answer, Attempt } from './attempt.ts';
import { HttpFault } from './http-fault.ts';

const MAX_GIB = 64;
const CHUNK_BYTES = 256 * 1024;
/** Servers claim these by default, and the text itself tells them apart. */
const USUAL_CHARSET = /^(?:utf-?8|(?:us-)?ascii|iso-8859-1|latin-?1|windows-1252)$/i;

export class Page implements JsonFile {
  readonly node: string;
  readonly name: string;
  readonly isLabelledLines: boolean;
  readonly encoding?: string;
  private readonly spool: ByteSpool;
  private hasEnded = false;

  constructor(
    { node, name }: NamedFile,
    readonly answer: Answer,
    private readonly attempt: Attempt,
  ) {
    [this.node, this.name] = [node, name];
    this.spool = new ByteSpool(this);
    const type = answer.headers.get('content-type') ?? '';
    this.isLabelledLines = /ndjson|json-?l|json-seq/i.test(type) || LINES_NAME.test(answer.url.pathname);
    const charset = /charset="?([\w-]+)/i.exec(type)?.[1];
    this.encoding = charset === undefined || USUAL_CHARSET.test(charset) ? undefined : charset;
  }

  /** Takes the body up to a size, or to its end. It throws an HttpFault. */
  async receive(size = Infinity): Promise<void> {
    while (this.spool.size < size && !this.hasEnded) {
      const bytes = await this.attempt.read();
      if (bytes === undefined) this.hasEnded = true;
      else this.spool.append(bytes);
      if (this.spool.size > MAX_GIB * 2 ** 30)
        throw fileError(this, `sends more than ${MAX_GIB} GiB, the most that one response may have.`);
    }
  }

  /** Takes the rest of the body as it is needed. */
  async *bytes(): AsyncGenerator<Buffer> {
    try {
      await this.receive(2);
      const unpacker = isGzip(this.spool.read(0)) ? createGunzip({ chunkSize: CHUNK_BYTES }) : undefined;
      // A failure of either stream reaches whoever iterates the last.
      yield* unpacker ? pipeline(this.stored(), unpacker, () => undefined) : this.stored();
    } catch (error) {
      throw error instanceof HttpFault ? fileError(this, `${error.message}.`) : accessError(this, 'read', error);
    }
  }

  close(): void {
    this.attempt.close();
    this.spool.close();
  }

  private async *stored(): AsyncGenerator<Buffer> {
    for (let offset = 0; ;) {
      await this.receive(offset + 1);
      if (offset === this.spool.size) return;
      const chunk = this.spool.read(offset);
      offset += chunk.length;
      yield chunk;
    }
  }
}
