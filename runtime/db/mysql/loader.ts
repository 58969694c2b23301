// Inserts rows with LOAD DATA LOCAL. That statement turns bad values and duplicate keys into warnings, so a load counts
// only if it took every row and gave no warning. Any other is undone, and inserts decide the fate of its rows.

import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';

import type { Value } from '../../../model/values/column.ts';
import type { Miss, TableWriter, WritePlan } from '../driver.ts';
import { surelyFits } from './batches.ts';
import { StatementError } from './faults.ts';
import { LineBuffer } from './line-buffer.ts';
import { loadFormat, type LoadFormat } from './load-format.ts';
import type { Session } from './session.ts';
import type { StoredTable } from './stored-table.ts';

type Rows = readonly (readonly Value[])[];

/** Fewer rows take fewer statements as inserts. */
const MIN_ROWS = 63;
const MAX_ROWS = 32_767;
/** After loads that had to be undone, up to this many are not tried. */
const MAX_SKIPPED = 16;
/** Small, so that the server starts early, and works on one piece while the next is encoded. */
const PIECE_BYTES = 16 << 10;
/** How MySQL, MariaDB and proxies say that local files are turned off. */
const FORBIDDEN_ERRNOS = [1148, 1235, 3948, 4166];

export class Loader {
  private isForbidden = false;

  constructor(
    private readonly session: Session,
    private readonly maxPacketBytes: number,
  ) {}

  /** Gives a writer with the same effects and refusals as `inserting`. */
  writer(plan: WritePlan, stored: StoredTable, inserting: TableWriter): TableWriter {
    const format = loadFormat(plan, stored);
    if (format === undefined) return inserting;
    const hasCounter = stored.columns.some(({ isAutoIncrement }) => isAutoIncrement);
    let penalty = 0;
    let toSkip = 0;

    const tryLoading = async (rows: Rows, onSent?: () => void) => {
      if (this.isForbidden || rows.length < MIN_ROWS || !rows.every(format.accepts) || toSkip-- > 0) return undefined;
      const refused = await this.load(plan, format, rows, onSent);
      toSkip = refused === undefined ? penalty : 0;
      penalty = refused === undefined ? Math.min(MAX_SKIPPED, penalty * 2 + 1) : 0;
      return refused;
    };

    return {
      async *apply(rows, onSent) {
        for (let start = 0; start < rows.length;) {
          const part = rows.slice(start, start + loadSize(rows.length - start, hasCounter));
          const isLast = start + part.length === rows.length;
          const refused = await tryLoading(part, isLast ? onSent : undefined);
          for await (const { at, refusal } of refused ?? inserting.apply(part)) {
            yield { at: start + at, refusal };
          }
          start += part.length;
        }
      },
    };
  }

  /** Gives the rows that were refused before sending. Undefined if nothing was written. */
  private async load(
    plan: WritePlan,
    format: LoadFormat,
    rows: Rows,
    onSent?: () => void,
  ): Promise<Miss[] | undefined> {
    const refused: Miss[] = [];
    const content = Readable.from(this.pieces(format, rows, refused));
    // A turn later, when mysql2 has sent the end of the file too.
    content.once('end', () => setImmediate(() => refused.length === 0 && onSent?.()));
    await this.session.run('savepoint millrace_load');
    try {
      const { affectedRows, warningStatus } = await this.session.load(format.sql, content);
      if (warningStatus === 0 && affectedRows === rows.length - refused.length) return refused;
    } catch (error) {
      if (!(error instanceof StatementError)) throw error;
      this.isForbidden = FORBIDDEN_ERRNOS.includes(error.errno);
      if (this.isForbidden) {
        plan.note(
          'the server forbids LOAD DATA LOCAL, so rows go as inserts. Turn on its local_infile for more speed.',
        );
      } else if (error.refusal === undefined) {
        throw error;
      }
    } finally {
      content.destroy();
    }
    await this.session.run('rollback to savepoint millrace_load');
    return undefined;
  }

  private async *pieces(format: LoadFormat, rows: Rows, refused: Miss[]): AsyncGenerator<Buffer> {
    const pieceBytes = Math.min(PIECE_BYTES, this.maxPacketBytes >> 2);
    const lines = new LineBuffer(pieceBytes * 2);
    for (const [at, row] of rows.entries()) {
      const fields = format.encode(row);
      if (typeof fields === 'string') {
        refused.push({ at, refusal: fields });
        continue;
      }
      const start = lines.size;
      lines.add(fields);
      // Ending short leaves it to the inserts to say whether the row is too large.
      if (!surelyFits(lines.size - start, fields.length, this.maxPacketBytes)) return;
      if (lines.size < pieceBytes) continue;
      yield* cut(lines.take(), pieceBytes * 2);
      // A TLS socket sends what it has gathered only when the event loop turns.
      await nextTurn();
    }
    yield* cut(lines.take(), pieceBytes * 2);
  }
}

/** A load reserves 1, 2, 4… values of an AUTO_INCREMENT column at a time, so 2^n - 1 rows leave no gap in it. */
function loadSize(left: number, hasCounter: boolean): number {
  const most = Math.min(left, MAX_ROWS);
  return hasCounter && most >= MIN_ROWS ? (1 << (31 - Math.clz32(most + 1))) - 1 : most;
}

/** Each piece is one packet. An empty one would end the file. */
function* cut(bytes: Buffer, size: number): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}
