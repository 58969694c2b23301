// Rows whose cells are Java values: written out where they are known, and else computed in a map.

import { member } from '../../../../components-lib/code.ts';
import { derived } from '../../../../model/column-types.ts';
import type { Column } from '../../../../model/values/column.ts';
import type { Written } from '../../../../model/values/written-value.ts';
import { stored } from '../../java/column-values.ts';
import { assigned } from '../../java/conversions.ts';
import { columnValue, computed, templateText, type JavaValue } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import { columnOf, columnTypeOf, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { mapColumn, mapNode } from '../reshape.ts';

export interface MadeColumn {
  readonly column: TalendColumn;
  /** One for each row. */
  readonly values: readonly JavaValue[];
  /** The same values as text, for a column that is better read from that than chosen row by row. */
  readonly asText?: { readonly texts: readonly string[]; readonly read: (text: JavaValue) => JavaValue };
}

type Cell = Written | null;

const MOST_REPEATED_ROWS = 20;

/** All the rows come `times` times. */
export function giveMadeRows(step: Step, columns: readonly MadeColumn[], times: number | string): void {
  const count = columns[0]?.values.length ?? 0;
  const index = freeName('position', new Set(columns.map(({ column }) => column.name)));
  const mostWritten = columns.some(heldCells) ? MOST_REPEATED_ROWS : 0;
  if (typeof times === 'number' && (times === 1 || times * count <= mostWritten)) {
    giveWritten(
      step,
      columns,
      index,
      Array.from({ length: times * count }, (_unused, at) => at % count),
    );
    return;
  }
  const values = Array.from({ length: count }, (_unused, at) => at + 1);
  const rows = step.add({
    component: 'generate-rows',
    count: typeof times === 'number' ? times * count : count === 1 ? times : timesCount(step, times, count),
    columns: [
      { name: index, type: 'int', ...(count > 1 ? { generator: 'cycle', values } : { generator: 'sequence' }) },
    ],
  });
  rows.into(mapNode(columns.map((made) => chosen(made, member(rows.link, index)))), 'values').give();
}

function timesCount(step: Step, times: string, count: number): string {
  const code = `${member('context', times.slice(2, -1))} * ${count}`;
  return `\${${step.hoist(computed(code, 'Integer'), 'rows', 'int')}}`;
}

function giveWritten(step: Step, columns: readonly MadeColumn[], index: string, order: readonly number[]): void {
  const held = columns.map(heldCells);
  const written = held.filter((one) => one !== undefined);
  const differs = ({ values }: MadeColumn) => values.some(({ code }) => code !== values[0]?.code);
  if (written.length === 0 || columns.some((made, at) => held[at] === undefined && differs(made))) {
    written.push({ column: derived(index, 'int'), cells: order.map((_unused, at) => at + 1) });
  }
  const rows = step.add({
    component: 'fixed-rows',
    columns: written.map(({ column }) => column),
    rows: order.map((at) => written.map(({ cells }) => cells[at] ?? null)),
  });
  if (held.every((one) => one !== undefined && one.read === undefined)) {
    rows.give();
    return;
  }
  const mapped = columns.map((made, at) => {
    const { column } = made;
    const one = held[at];
    if (one === undefined) return chosen(made, member(rows.link, index));
    return mapColumn(
      column,
      one.read?.(computed(member(rows.link, column.name), 'String')) ?? columnValue(rows.link, column),
    );
  });
  rows.into(mapNode(mapped), 'values').give();
}

interface Held {
  readonly column: Column;
  readonly cells: readonly Cell[];
  readonly read?: (text: JavaValue) => JavaValue;
}

function heldCells({ column, values, asText }: MadeColumn): Held | undefined {
  const cells = values.map((value) => cellOf(value, column));
  if (cells.every((cell) => cell !== undefined)) return { column: columnOf(column), cells };
  if (asText === undefined || asText.texts.some((text) => text.includes('${'))) return undefined;
  return { column: derived(column.name, 'string'), cells: asText.texts, read: asText.read };
}

function cellOf(value: JavaValue, column: TalendColumn): Cell | undefined {
  const { constant, pieces, mayBeNull } = assigned(value, column, column.name);
  if (constant === null || typeof constant === 'boolean') return constant;
  const type = columnTypeOf(column);
  if (typeof constant === 'number') {
    return /^(int|double)$/.test(type) && Number.isFinite(constant) && !Object.is(constant, -0) ? constant : undefined;
  }
  const parts = constant === undefined ? (column.type === 'String' ? pieces : undefined) : [constant];
  return type === 'string' && !mayBeNull ? templateText(parts) : undefined;
}

function chosen({ column, values }: MadeColumn, position: string) {
  const codes = values.map((value) => stored(value, column));
  const last = codes.at(-1) ?? '';
  const choices = codes.map((code, at) => (code === last ? '' : `${position} === ${at + 1} ? ${code} : `));
  return { name: column.name, type: columnTypeOf(column), value: choices.join('') + last };
}
