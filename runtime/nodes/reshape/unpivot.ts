import { typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { rowReshaper, valuesTaker } from '../../rows/row-shape.ts';
import type { Subjob } from '../../run/subjob.ts';
import { fitDecimal } from '../fit-decimal.ts';
import { spread } from '../spread.ts';
import { columnIn, type Reshaping } from './reshaping.ts';

interface Unpivoting {
  readonly columns: readonly { readonly column: string; readonly label?: string }[];
  readonly nameColumn: string;
  readonly valueColumn: string;
  readonly skipNulls?: boolean;
}

export function unpivot<In, Out>(subjob: Subjob, settings: Reshaping<In, Out> & Unpivoting): { add(row: In): void } {
  const { node, input, output, columns, nameColumn, valueColumn, skipNulls, onRow } = settings;
  const sources = columns.map(({ column, label = column }) => {
    const source = columnIn(input, column);
    return { ...source, label, convert: converter(source, columnIn(output, valueColumn), node) };
  });
  const valuesOf = valuesTaker<In>(sources);
  const reshape = rowReshaper<In, Out>(settings, [nameColumn, valueColumn]);
  return {
    add(row) {
      const values = valuesOf(row);
      const rows: Out[] = [];
      for (const [at, { label, convert }] of sources.entries()) {
        const value = values[at] ?? null;
        if (value !== null || !skipNulls) rows.push(reshape(row, [label, value === null ? null : convert(value)]));
      }
      if (onRow) spread(subjob, rows, onRow);
    },
  };
}

function converter(from: Column, to: Column, node: string): (value: NonNullable<Value>) => Value {
  const [given, wanted] = [typeOf(from), typeOf(to)];
  if (wanted.kind === 'string') return (value) => formatValue(value, given);
  if (wanted.kind !== 'decimal' || from.type === to.type) return (value) => value;
  // Widening may have run out of digits.
  const into = { column: from.name, ...wanted };
  return (value) => fitDecimal(typeof value === 'string' ? value : Number(value), into, node);
}
