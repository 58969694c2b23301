// Sorts a dimension and the rows that come in by business key and time, and merges them key by key.

import { EDIT, INSERT } from '../../../model/values/change-code.ts';
import type { Column, Columns, Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { parseTimestamp, timestampAt } from '../../../model/values/temporal.ts';
import { keyOf } from '../../rows/key-encoding.ts';
import { cellSource, compile, rowMaker, valuesTaker, valueTaker } from '../../rows/row-shape.ts';
import { JobError } from '../../run/job-error.ts';
import type { RowHandler, Stage, Subjob } from '../../run/subjob.ts';
import { Sorter } from '../../sort/sorter.ts';
import { leadOf, SortedCursor } from '../merging/sorted-cursor.ts';
import { dimensionLayout, type ColumnRoles } from './dimension-layout.ts';
import { isExactValue, KeyHistory, type Version } from './key-history.ts';

interface LoaderSettings<Incoming, Row> {
  readonly node: string;
  readonly incoming: Columns<Incoming>;
  /** The dimension's. */
  readonly columns: Columns<Row>;
  readonly roles: ColumnRoles;
  readonly openEnd?: string;
  readonly newVersion?: 'on-change' | 'always';
  /** The time of all rows, where no column has it. By default, now. */
  readonly loadTime?: string;
  /** Takes each version that is new or edited. */
  readonly onChange?: (row: Row, changeCode: number) => void;
  /** Takes every version. */
  readonly onVersion?: RowHandler<Row>;
  /** Without it, a row that is refused fails the job. */
  readonly onReject?: (row: Incoming, error: string) => void;
}

export interface DimensionLoader<Incoming, Row> {
  addIncoming(row: Incoming): void;
  /** Takes a row of the dimension as it stands. */
  addStanding(row: Row): void;
  /** After the last row of both. */
  run(stage: Stage): Promise<void>;
}

export function dimensionLoader<Incoming, Row>(
  subjob: Subjob,
  settings: LoaderSettings<Incoming, Row>,
): DimensionLoader<Incoming, Row> {
  const { node, incoming, columns, roles, onChange, onVersion, onReject } = settings;
  const { keys, changedAt, validFrom, validTo } = roles;
  const layout = dimensionLayout(columns, roles, settings.openEnd);
  const byKey = keys.map((column) => ({ column }));
  const byTime = validFrom && validTo ? [{ column: validFrom }, { column: validTo, nulls: 'last' as const }] : [];
  const arrivals = new Sorter(subjob, {
    columns: incoming,
    keys: changedAt ? [...byKey, { column: changedAt }] : byKey,
  });
  const standing = new Sorter(subjob, { columns, keys: [...byKey, ...byTime] });
  const key = keyOf<Incoming>(incoming, keys);
  const timeOf = changedAt === undefined ? loadTimeOf(settings) : valueTaker<Incoming>(changedAt);
  const surrogateKeyOf = valueTaker<Row>(roles.surrogateKey);
  const changeOf = valuesAt<Incoming>(columns, incoming);
  const [valuesOf, makeRow] = [valuesTaker<Row>(columns), rowMaker(columns)];
  let greatest: exact.Exact = 0;
  let given = 0;
  const nextSurrogateKey = () => (greatest = exact.plus(greatest, 1));

  function reject(row: Incoming, error: string): void {
    // A sample may lack some of a key's versions.
    if (onReject === undefined && !subjob.isSample) {
      const message = `the row with ${key.describe(row)} is refused, since ${error}. Link the reject port to go on.`;
      throw new JobError(message, { node });
    }
    subjob.totals.rejected++;
    subjob.position = given++;
    onReject?.(row, error);
  }

  /** Of the rows that would start a version at one time, the last counts. */
  function take(history: KeyHistory, row: Incoming, next: Incoming | undefined): void {
    const [time, nextTime] = [timeOf(row), next && timeOf(next)];
    if (key.hasNull(row)) reject(row, 'a part of its key is null');
    else if (typeof time !== 'string') reject(row, `its ${changedAt ?? ''} is null`);
    else if (typeof nextTime !== 'string' || layout.startOf(nextTime) !== layout.startOf(time)) {
      const refusal = history.apply(changeOf(row), time, settings.newVersion === 'always');
      if (refusal !== undefined) reject(row, refusal);
    }
  }

  function give({ values, state }: Version): void {
    if (state === 'kept' && onVersion === undefined) return;
    const row = makeRow(values);
    subjob.position = given;
    if (state !== 'kept') onChange?.(row, state === 'new' ? INSERT : EDIT);
    subjob.position = given++;
    onVersion?.(row);
  }

  async function run(stage: Stage): Promise<void> {
    const oldInput = { link: 'dimension', rows: standing, columns, keys };
    const newInput = { link: 'in', rows: arrivals, columns: incoming, keys };
    const [old, fresh] = [new SortedCursor(node, oldInput, stage), new SortedCursor(node, newInput, stage)];
    const leading = leadOf(oldInput, newInput);
    await old.refill();
    await fresh.refill();

    while (old.row !== undefined || fresh.row !== undefined) {
      const lead = leading(old.row, fresh.row);
      const versions: Version[] = [];
      for (let row = lead > 0 ? undefined : old.row; row !== undefined; row = old.isNewKey ? undefined : old.row) {
        versions.push({ values: valuesOf(row), state: 'kept' });
        if (!old.step()) await old.refill();
      }
      let row = lead < 0 ? undefined : fresh.row;
      if (row !== undefined) {
        const history = new KeyHistory(layout, versions, nextSurrogateKey);
        const flaw = key.hasNull(row) ? undefined : history.flaw();
        if (flaw !== undefined) throw new JobError(`for ${key.describe(row)}, the dimension has ${flaw}.`, { node });
        while (row !== undefined) {
          if (!fresh.step()) await fresh.refill();
          const next = fresh.isNewKey ? undefined : fresh.row;
          take(history, row, next);
          row = next;
        }
        history.finish();
      }
      for (const version of versions) give(version);
    }
  }

  return {
    addIncoming: arrivals.add,
    addStanding(row) {
      const surrogateKey = surrogateKeyOf(row);
      if (!isExactValue(surrogateKey)) {
        const place = keyOf<Row>(columns, keys).describe(row);
        throw new JobError(`for ${place}, the dimension has a row whose ${roles.surrogateKey} is null.`, { node });
      }
      if (exact.compare(surrogateKey, greatest) > 0) greatest = surrogateKey;
      standing.add(row);
    },
    run,
  };
}

/** Takes a row's values in the order of `columns`, with null for those that are not its `own`. */
function valuesAt<Row>(columns: readonly Column[], own: Columns<Row>): (row: Row) => Value[] {
  const cells = columns.map((column) =>
    own.some(({ name }) => name === column.name) ? cellSource('row', column) : 'null',
  );
  return compile(`(row) => [${cells.join(', ')}]`);
}

function loadTimeOf({ node, loadTime }: { node: string; loadTime?: string }): () => string {
  const time = loadTime === undefined ? timestampAt(Date.now()) : parseTimestamp(loadTime);
  if (time !== undefined) return () => time;
  throw new JobError(`loadTime is ${showValue(loadTime)}, which is no date and no timestamp.`, { node });
}
