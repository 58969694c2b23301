// Collects what one aggregate node must compute, and then adds it, with a map before and after where they are needed.

import { member } from '../../../../components-lib/code.ts';
import { derived, namesOf } from '../../../../model/column-types.ts';
import { blankOf } from '../../java/column-values.ts';
import { computed, type JavaValue } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import { columnOf, columnTypeOf, type JavaType, type TalendColumn } from '../../schema.ts';
import type { Pipe, Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { mapColumn, reshaped } from '../reshape.ts';
import { WorkColumns } from './work-columns.ts';

/** A value of the aggregate, without its name and its column. */
interface Wanted {
  readonly function: 'count' | 'count-distinct' | 'sum' | 'avg' | 'min' | 'max' | 'first' | 'last' | 'list';
  readonly type?: string;
  readonly separator?: string;
  readonly nullText?: string;
  readonly distinct?: boolean;
  readonly keepNulls?: boolean;
  readonly exact?: boolean;
}

type Gathered = Wanted & { readonly name: string; readonly column?: string };

export class Aggregation {
  readonly #step: Step;
  readonly #work: WorkColumns;
  readonly #keys: readonly TalendColumn[];
  /** The link out of the aggregate. */
  readonly #link: string;
  readonly #values: { readonly value: Gathered; readonly type: string }[] = [];
  readonly #results = new Map<string, JavaValue>();
  /** The output column that is being worked out, after which its values are named. */
  #current = '';

  constructor(step: Step, keys: readonly TalendColumn[], pipe: Pipe = step.from()) {
    const { nodes, links } = step.conversion.draft;
    this.#step = step;
    this.#work = new WorkColumns(pipe, step.input().columns);
    this.#keys = [...new Set(keys)];
    this.#link = freeName(`${freeName(step.node.name, nodes)}_rows`, links);
    if (keys.some(({ type }) => type === 'BigDecimal')) step.note(EQUAL_DECIMALS);
  }

  /** In a row of the input. */
  read(column: TalendColumn): JavaValue {
    return this.#work.read(column);
  }

  /** In a group. */
  key(column: TalendColumn): JavaValue {
    return computed(member(this.#link, column.name), column.type, columnOf(column).nullable === true);
  }

  /** Takes a value of each row, and gives that of the group, which counts as having `type`. */
  gather(wanted: Wanted, of: JavaValue | undefined, type: JavaType): JavaValue {
    const column = of && this.#work.holding(of, `${this.#current}_item`);
    const taken = new Set([...this.#keys, ...this.#values.map(({ value }) => value)].map(({ name }) => name));
    const name = taken.has(this.#current) ? freeName(`${this.#current}_${wanted.function}`, taken) : this.#current;
    const { function: fn, ...options } = wanted;
    const given = Object.entries<unknown>(options).filter(([, option]) => option !== undefined && option !== false);
    const value = { name, function: fn, ...(column !== undefined && { column }), ...Object.fromEntries(given) };
    this.#values.push({ value, type: wanted.type ?? columnTypeOf({ name, type }) });
    const mayBeNull = of?.mayBeNull === true && !fn.startsWith('count') && wanted.nullText === undefined;
    return computed(member(this.#link, name), type, mayBeNull);
  }

  /** The first to assign a column wins. With no value, it stays blank. */
  assign({ name }: TalendColumn, make: () => JavaValue | undefined): void {
    if (this.#results.has(name)) return;
    this.#current = name;
    const value = make();
    if (value) this.#results.set(name, value);
  }

  finish(method: 'hash' | 'adjacent'): void {
    const groupBy = this.#keys.map(({ name }) => name);
    const values = this.#values.map(({ value }) => value);
    if (groupBy.length + values.length === 0) throw new Unconvertible('It groups by nothing and computes nothing.');
    const used = new Set([...groupBy, ...values.map(({ column }) => column)]);
    const grouping = groupBy.length === 0 ? { skipEmpty: true } : { groupBy, ...(method !== 'hash' && { method }) };
    const tail = this.#work.pipe((name) => used.has(name)).into({ component: 'aggregate', ...grouping, values });

    const has = [...this.#keys.map(columnOf), ...this.#values.map(({ value, type }) => derived(value.name, type))];
    const results = this.#step.columns().map((column) => {
      const made = mapColumn(column, this.#results.get(column.name) ?? blankOf(column));
      const isCopy = has.some(({ name, type }) => member(tail.link, name) === made.value && type === made.type);
      return isCopy ? { name: made.name, value: made.value } : made;
    });
    reshaped(tail, namesOf(has), results, 'result').give();
  }
}

export const EQUAL_DECIMALS = 'BigDecimal keys such as 1.5 and 1.50 are one key here, and two in Talend.';
