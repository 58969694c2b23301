// When the rows of an as-of lookup hold.

import { typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { valuesTaker } from '../../rows/row-shape.ts';
import { valueOrder } from '../../rows/value-order.ts';

export interface AsOf {
  /** A row holds from its value in this column. */
  readonly column: string;
  /** The column at which it ends. Without one, it ends where a later row of its key starts. */
  readonly until?: string;
  /** It still holds at its end. */
  readonly includesEnd?: boolean;
}

export interface Span {
  readonly start: Value;
  /** Null if it is open. */
  readonly end: Value;
}

export type SpanRules<Row> = ReturnType<typeof spanRules<Row>>;

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its rows
export function spanRules<Row>(columns: readonly Column[], { column, until, includesEnd }: AsOf) {
  const bounds = [column, until].flatMap((bound) => columns.filter(({ name }) => name === bound));
  const boundsOf = valuesTaker<Row>(bounds);
  const { kind } = typeOf(bounds[0] ?? { type: 'date' });
  const order = valueOrder(kind);
  const lastsTo = (end: Value, moment: Value) => end === null || order(moment, end) < (includesEnd ? 1 : 0);

  return {
    order,
    lastsTo,
    hasEnds: until !== undefined,
    /** Undefined for a row that never holds. */
    spanOf(row: Row): Span | undefined {
      const [start = null, end = null] = boundsOf(row);
      return start !== null && lastsTo(end, start) ? { start, end } : undefined;
    },
    /** Among dates, a timestamp is its day. Among timestamps, a date is its midnight. */
    momentOf(value: Value): Value {
      if (typeof value !== 'string') return value;
      if (kind === 'date') return value.length > 10 ? value.slice(0, 10) : value;
      return kind === 'timestamp' && value.length === 10 ? `${value} 00:00:00` : value;
    },
    /** Of spans in the order of their starts, the first that starts while another holds. */
    firstClash<Own extends Span>(sorted: readonly Own[]): Own | undefined {
      return sorted.find(({ start }, at) => {
        const before = sorted[at - 1];
        return before && (until === undefined ? order(before.start, start) === 0 : lastsTo(before.end, start));
      });
    },
  };
}
