// DataStage's Merge. It goes through all inputs key by key, and holds one row of each update link.

import { rowOrder } from '../../rows/key-encoding.ts';
import type { Position } from '../../rows/position.ts';
import { JobError } from '../../run/job-error.ts';
import type { RowHandler, Stage, Subjob } from '../../run/subjob.ts';
import { keyPositions } from './key-positions.ts';
import { SortedCursor, type SortedInput } from './sorted-cursor.ts';

interface MergeSettings<Master> {
  readonly node: string;
  /** The update links have the same keys. */
  readonly master: SortedInput<Master>;
  readonly onMaster: RowHandler<Master>;
  /** Which update is used where a link repeats a key. */
  readonly match: 'unique' | 'first' | 'last';
  /** The name under which a pool sorts all inputs. */
  readonly pool?: string;
}

export interface MasterMerge {
  /** Adds an update link. During `onMaster`, the result has that link's row for the master row, if there is one. */
  update<Row extends object>(input: SortedInput<Row>, onReject?: RowHandler<Row>): { readonly row?: Row };
  run(stage: Stage): Promise<void>;
}

/** An update link, whatever the type of its rows. */
interface Updates {
  readonly cursor: Pick<SortedCursor<object>, 'row' | 'isNewKey' | 'step' | 'refill'>;
  readonly found: { row?: object };
  /** Keeps or rejects the cursor's row. */
  take(hasMaster: boolean): void;
}

export function masterMerge<Master extends object>(subjob: Subjob, settings: MergeSettings<Master>): MasterMerge {
  const { node, onMaster, match } = settings;
  const order = rowOrder<object>(settings.master.columns, settings.master.keys);
  const place = keyPositions(subjob, settings.pool);
  const openers: ((stage: Stage) => Updates)[] = [];

  function update<Row extends object>(input: SortedInput<Row>, onReject?: RowHandler<Row>): { row?: Row } {
    const [found, index]: [{ row?: Row }, number] = [{ row: undefined }, openers.length];
    openers.push((stage) => {
      const cursor = new SortedCursor(node, input, stage);
      let foundAt: Position = 0;

      function reject(row: Row, position: Position): void {
        if (onReject === undefined) return;
        place({ key: cursor.key, position }, row, index);
        onReject(row);
      }
      function take(hasMaster: boolean): void {
        const { row, key, position } = cursor;
        if (row === undefined) return;
        if (match === 'unique' && !cursor.isNewKey && !key.hasNull(row))
          throw repeatedKey(node, input.link, key.describe(row));
        if (!hasMaster || (found.row && match === 'first')) {
          reject(row, position);
          return;
        }
        if (found.row) reject(found.row, foundAt);
        found.row = row;
        foundAt = position;
      }
      return { cursor, found, take };
    });
    return found;
  }

  async function run(stage: Stage): Promise<void> {
    const master = new SortedCursor(node, settings.master, stage);
    const links = openers.map((open) => open(stage));
    await master.refill();
    for (const { cursor } of links) await cursor.refill();

    for (;;) {
      let lowest: object | undefined = master.row;
      for (const { cursor } of links)
        if (cursor.row && !(lowest && order(lowest, cursor.row) <= 0)) lowest = cursor.row;
      if (lowest === undefined) return;
      const hasMaster = master.row === lowest && !master.key.hasNull(master.row);

      for (const link of links) {
        const { cursor } = link;
        link.found.row = undefined;
        for (let isOn = cursor.row && order(lowest, cursor.row) === 0; isOn; isOn = !cursor.isNewKey) {
          link.take(hasMaster);
          if (!cursor.step()) await cursor.refill();
        }
      }
      for (let isOn = master.row === lowest; isOn && master.row; isOn = !master.isNewKey) {
        subjob.position = master.position;
        onMaster(master.row);
        if (!master.step()) await master.refill();
      }
    }
  }
  return { update, run };
}

function repeatedKey(node: string, link: string, key: string): JobError {
  const advice = 'Set match to first or last, or use a join, which gives a row for each';
  return new JobError(`the link ${link} has ${key} more than once. ${advice}.`, { node, link });
}
