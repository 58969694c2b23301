// Runs a node's own statements: a start part, a part for each row, and an end part.

import type { Columns } from '../../../model/values/column.ts';
import { messageOf } from '../../../model/values/error-message.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { Queue } from '../../flow/queue.ts';
import { drain } from '../../flow/row-source.ts';
import { JobError } from '../../run/job-error.ts';
import type { RowHandler, Stage, Subjob } from '../../run/subjob.ts';
import { rowFailure } from '../row-failure.ts';
import { spread } from '../spread.ts';
import { emittedRowMaker, type Emitted } from './emitted-row.ts';
import { linePrinter } from './printer.ts';

export interface RowCodeSettings<In, Out> {
  readonly node: string;
  readonly columns: Columns<Out>;
  readonly onRow?: RowHandler<Out>;
  readonly onReject?: (row: In, error: string) => void;
  /** It sees all rows, so it can number its own. */
  readonly sequential?: boolean;
  readonly prints?: boolean;
}

interface Parts<In> {
  eachRow?(row: In): void;
  /** In place of `eachRow`, for a node with no input. */
  once?(): void;
  end?(): void;
}

/** Runs the start part, and gives the others. */
type Start<In, Out> = (
  emit: (row: Emitted<Out>) => void,
  reject: (reason: string) => never,
  print: (line: string) => void,
) => Parts<In>;

/** The rows of one input row wait in memory, since a later error must keep them all back. */
const MOST_PER_ROW = 1_000_000;

export function rowCode<In extends object, Out>(
  subjob: Subjob,
  { node, columns, onRow, onReject, sequential, prints }: RowCodeSettings<In, Out>,
  start: Start<In, Out>,
): { add(row: In): void; finish(stage: Stage): Promise<void> } {
  const makeRow = emittedRowMaker(columns);
  const printer = prints ? linePrinter(subjob) : undefined;
  let parts: Parts<In> | undefined;
  let held: Out[] = [];
  /** Takes the place of `held` once the input has ended, and spills. */
  let lastRows: Queue<Out> | undefined;
  /** These outlive a `catch` in the code. */
  let verdict: RowError | JobError | undefined;
  let hasRow = false;
  let given = 0;

  function emit(emitted: Emitted<Out>): void {
    const row = makeRow(emitted);
    if (lastRows) {
      subjob.position = given++;
      lastRows.add(row);
    } else if (held.push(row) > MOST_PER_ROW) {
      const message =
        'the code emits more than a million rows at a time. Only the end part, or a node with no input, can.';
      throw (verdict = new JobError(message, { node }));
    }
  }

  function reject(reason: string): never {
    throw (verdict ??= new RowError(hasRow ? reason : `there is no row to reject: ${reason}`));
  }

  function withoutRow<Result>(part: string, run: () => Result): Result {
    try {
      const result = run();
      if (verdict) throw verdict;
      return result;
    } catch (thrown) {
      throw thrown instanceof JobError ? thrown : new JobError(`${part}: ${messageOf(thrown)}.`, { node });
    }
  }

  /** Not before it is needed, since every partition sets up a sequential node and only one runs it. */
  function started(): Parts<In> {
    parts = withoutRow('start', () => start(emit, reject, (line) => printer?.print(line)));
    release();
    return parts;
  }

  function release(): void {
    const rows = held;
    if (rows.length > 0) held = [];
    if (onRow === undefined) return;
    if (!sequential) {
      spread(subjob, rows, onRow);
      return;
    }
    const { position } = subjob;
    for (const row of rows) {
      subjob.position = given++;
      onRow(row);
    }
    subjob.position = position;
  }

  function turnAway(row: In, thrown: unknown): void {
    const isRejected = thrown === verdict;
    [held, verdict] = [[], undefined];
    if (onReject === undefined || thrown instanceof JobError) {
      throw rowFailure(node, isRejected ? 'a row is rejected, and the reject port has no link' : 'code', thrown, row);
    }
    subjob.totals.rejected++;
    onReject(row, subjob.variables.redact(messageOf(thrown)).toWellFormed());
  }

  return {
    add(row) {
      const own = parts ?? started();
      hasRow = true;
      try {
        own.eachRow?.(row);
        if (verdict) throw verdict;
      } catch (thrown) {
        turnAway(row, verdict ?? thrown);
        return;
      }
      release();
    },
    async finish(stage) {
      hasRow = false;
      const rows = (lastRows = new Queue(subjob, columns));
      const own = parts ?? started();
      withoutRow('code', () => own.once?.());
      withoutRow('end', () => own.end?.());
      rows.close();
      await printer?.flush();
      await drain(subjob, stage, rows, onRow ?? (() => undefined));
    },
  };
}
