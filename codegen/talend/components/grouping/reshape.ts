// The nodes around a grouping node, which give it the columns that it needs and its flows theirs.

import { member } from '../../../../components-lib/code.ts';
import { derived } from '../../../../model/column-types.ts';
import type { Column } from '../../../../model/values/column.ts';
import type { Flow } from '../../conversion.ts';
import { blankOf, stored } from '../../java/column-values.ts';
import { columnValue, type JavaValue } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import { columnOf, columnTypeOf, type TalendColumn } from '../../schema.ts';
import type { Pipe, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';

export function named(columns: readonly TalendColumn[], name = ''): TalendColumn {
  const column = columns.find((one) => one.name === name);
  if (column) return column;
  throw new Unconvertible(`Its settings name the column \`${name}\`, which the schema does not have.`);
}

/** The columns of a link, and others that are computed from them for the next node to work on. */
export class WorkColumns {
  readonly #computed: { name: string; type: string; value: string }[] = [];
  readonly #pipe: Pipe;
  readonly #given: readonly TalendColumn[];

  constructor(pipe: Pipe, given: readonly TalendColumn[]) {
    this.#pipe = pipe;
    this.#given = given;
  }

  get columns(): Column[] {
    return [...this.#given.map(columnOf), ...this.#computed.map(({ name, type }) => derived(name, type, true))];
  }

  read(column: TalendColumn): JavaValue {
    return columnValue(this.#pipe.link, column);
  }

  /** The name of the column that has this value. */
  holding({ code, type }: JavaValue, wanted: string): string {
    const given = this.#given.find((column) => this.read(column).code === code);
    const known = given ?? this.#computed.find(({ value }) => value === code);
    if (known) return known.name;
    const name = freeName(wanted, new Set(this.columns.map((column) => column.name)));
    this.#computed.push({ name, type: columnTypeOf({ name, type: type === 'null' ? 'String' : type }), value: code });
    return name;
  }

  /** Adds a map, if anything is computed. */
  pipe(isUsed: (name: string) => boolean = () => true): Pipe {
    if (this.#computed.length === 0) return this.#pipe;
    const used = this.#given.filter(({ name }) => isUsed(name));
    const copies = used.map(({ name }) => ({ name, value: member(this.#pipe.link, name) }));
    const outputs = [{ name: 'out', columns: [...copies, ...this.#computed] }];
    return this.#pipe.into({ component: 'map', outputs }, 'prepare');
  }
}

export interface Assignment {
  readonly column: TalendColumn;
  readonly value: JavaValue;
}

/** The node that makes the wanted columns of those that `link` has: a select if it can, and none if they are the same. */
export function reshaping(link: string, has: readonly Column[], wanted: readonly Assignment[]) {
  const cells = wanted.map(({ column, value }) => {
    const [type, code] = [columnTypeOf(column), stored(value, column)];
    const copied = has.find((one) => member(link, one.name) === code && one.type === type)?.name;
    return { name: column.name, type, code, copied };
  });
  if (cells.length === 0) throw new Unconvertible('Its schema has no columns.');
  if (cells.some(({ copied }) => copied === undefined)) {
    const columns = cells.map(({ name, type, code, copied }) => ({ name, ...(!copied && { type }), value: code }));
    return { component: 'map', outputs: [{ name: 'out', columns }] };
  }
  const isSame = cells.every(({ name, copied }, at) => name === copied && name === has[at]?.name);
  if (isSame && cells.length === has.length) return undefined;
  const columns = cells.map(({ name, copied }) => ({ column: copied, ...(name !== copied && { name }) }));
  return { component: 'select', columns };
}

export function reshaped(tail: Tail, has: readonly Column[], wanted: readonly Assignment[], role = 'result'): Tail {
  const node = reshaping(tail.link, has, wanted);
  return node ? tail.into(node, role) : tail;
}

/** Starts flows whose columns are copied by name from `given`. The tail may have more. */
export function giveByName(
  tail: Tail,
  flows: readonly Flow[],
  given: readonly TalendColumn[],
  has: readonly Column[] = given.map(columnOf),
): void {
  const [flow] = flows;
  if (flow === undefined) return;
  const wanted = flow.columns.map((column) => {
    const source = given.find(({ name }) => name === column.name);
    return { column, value: source ? columnValue(tail.link, source) : blankOf(column) };
  });
  reshaped(tail, has, wanted, flow.connection.connector === 'DUPLICATE' ? 'duplicates' : 'result').give(flows);
}

/** For a Talend node that, as it is set, only hands its rows on. */
export const PASS_ON = { component: 'select', others: 'keep' };
