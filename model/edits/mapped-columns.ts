import { IDENTIFIER } from '../setting-schemas.ts';
import { freeName } from './names.ts';
import { textAt } from './setting-values.ts';

/** A column as an expression reads it. */
export interface RowColumn {
  /** `row`, or in a map the link's name. */
  readonly row: string;
  readonly column: string;
}

/** `orders.qty`, or `orders["Unit price"]`. */
export function columnExpression({ row, column }: RowColumn): string {
  return IDENTIFIER.test(column) ? `${row}.${column}` : `${row}[${JSON.stringify(column)}]`;
}

/** Adds an output column for each input column that the list does not yet pass on. */
export function withMappedColumns(list: readonly unknown[], inputs: readonly RowColumn[]): readonly unknown[] {
  return inputs.reduce((items, input) => {
    const value = columnExpression(input);
    if (items.some((item) => textAt(item, ['value']) === value)) return items;
    const taken = items.map((item) => textAt(item, ['name']) ?? '');
    const name = taken.includes(input.column) ? freeName(`${input.row}_${input.column}`, taken) : input.column;
    return [...items, { name, value }];
  }, list);
}
