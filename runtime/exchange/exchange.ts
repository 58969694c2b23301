// Partitioners and collectors. Every way of receiving takes the lanes in an order that timing cannot change, so the
// same job, input and partition count always give the same bytes.

import type { SortKey } from '../../model/order.ts';
import type { CollectMethod, Partitioner } from '../../model/route.ts';
import type { Columns } from '../../model/values/column.ts';
import { merge, type Ranking } from '../flow/merge.ts';
import { drain, type RowSource } from '../flow/row-source.ts';
import { Sorter } from '../flow/sorter.ts';
import { linkOrderCheck } from '../rows/order-check.ts';
import { encodePosition } from '../rows/position.ts';
import type { Feed, RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { Channel } from './channel.ts';
import { DEALERS } from './dealers.ts';
import { Outbox, type Sender } from './outbox.ts';
import { RangeSender } from './range-sender.ts';

/** One partition's part in moving a link's rows: it sends its own, and takes those that are sent to it. */
export interface Exchange<Row> extends Feed, RowSource<Row> {
  readonly add: RowHandler<Row>;
  each(stage: Stage, onRow: RowHandler<Row>): Promise<void>;
}

interface PartitionerSettings<Row> {
  readonly link: string;
  readonly columns: Columns<Row>;
  readonly method: Exclude<Partitioner['method'], 'same'>;
  readonly keys?: readonly string[];
  /** Rows from several partitions are merged by position. Otherwise it takes a row from each in turn. */
  readonly keepsOrder?: boolean;
}

export function partitioner<Row>(subjob: Subjob, settings: PartitionerSettings<Row>): Exchange<Row> {
  const { link, columns, method, keys = [], keepsOrder } = settings;
  const { partitions } = subjob.transport;
  const channel = new Channel(subjob, link, columns);
  const dealing = { link, columns, keys, from: subjob.partition, partitions };
  subjob.tap(link).method = method;

  function createSender(): Sender<Row> {
    if (partitions === 1 || method === 'entire') return new Outbox(subjob, channel, 'entire');
    return method === 'range'
      ? new RangeSender(subjob, channel, dealing)
      : new Outbox(subjob, channel, DEALERS[method]<Row>(dealing));
  }
  return exchange(
    subjob,
    createSender(),
    merge(channel.sources(), keepsOrder || partitions === 1 ? undefined : inTurn()),
  );
}

interface CollectorSettings<Row> {
  readonly link: string;
  readonly columns: Columns<Row>;
  readonly method: CollectMethod;
  /** For `sort-merge`: the node that it collects for, and the order of each partition. */
  readonly node?: string;
  readonly keys?: readonly SortKey[];
  /** For `auto`: the partitions have lost their one-partition order, so merging them cannot restore it. */
  readonly mustSort?: boolean;
}

export function collector<Row>(subjob: Subjob, settings: CollectorSettings<Row>): Exchange<Row> {
  const { link, columns, method, node = '', keys = [], mustSort } = settings;
  const channel = new Channel(subjob, link, columns);
  const lanes = channel.sources();

  function byKeys(): Ranking<Row> {
    const checks = new Map<number, (row: Row) => string>();
    return (row, position, lane) => {
      const check =
        checks.get(lane) ?? linkOrderCheck<Row>({ node, link, columns }, keys, 'Sort each partition before it');
      checks.set(lane, check);
      return check(row) + encodePosition(position);
    };
  }

  const collected = {
    auto: () =>
      mustSort && lanes.length > 1 ? sortedByPosition(subjob, merge(lanes, inTurn()), columns) : merge(lanes),
    ordered: () => merge(lanes, (_row, _position, lane) => lane),
    'round-robin': () => merge(lanes, inTurn()),
    'sort-merge': () => merge(lanes, byKeys()),
  }[method]();
  return exchange(subjob, new Outbox(subjob, channel, DEALERS.gather<Row>()), collected);
}

function inTurn<Row>(): Ranking<Row> {
  const taken: number[] = [];
  return (_row, _position, lane) => (taken[lane] = (taken[lane] ?? 0) + 1);
}

function sortedByPosition<Row>(subjob: Subjob, source: RowSource<Row>, columns: Columns<Row>): RowSource<Row> {
  const sorter = new Sorter(subjob, columns, []);
  let filling: Promise<void> | undefined;
  return {
    async next(stage) {
      await (filling ??= drain(subjob, stage, source, sorter.add));
      return sorter.next(stage);
    },
  };
}

function exchange<Row>(subjob: Subjob, sender: Sender<Row>, received: RowSource<Row>): Exchange<Row> {
  return {
    add: (row) => sender.add(row),
    flush: () => sender.flush(),
    get isBackedUp() {
      return sender.isBackedUp;
    },
    close: (stage) => sender.close(stage),
    next: (stage) => received.next(stage),
    each: (stage, onRow) => drain(subjob, stage, received, onRow),
  };
}
