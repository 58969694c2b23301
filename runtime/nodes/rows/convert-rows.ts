import { typeOf, type Column, type Columns, type Value } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { valueIn } from '../../../model/values/setting-fault.ts';
import { writtenValue, type Written } from '../../../model/values/written-value.ts';
import type { RowHandler, Subjob } from '../../run/subjob.ts';
import { changedRows, type Change, type RowChange } from './changed-rows.ts';
import { conversion } from './conversion.ts';
import { fromSettings } from './late-settings.ts';

/** How an output column is made. One that has none is the input column of its name. */
interface Selected {
  readonly name: string;
  readonly column: string;
  readonly format?: string;
  readonly ifNull?: Written;
}

export function convertRows<In extends object, Out>(
  subjob: Subjob,
  settings: RowChange<In, Out> & { readonly input: Columns<In>; readonly selected: readonly Selected[] },
): RowHandler<In> {
  const { node, input, output, selected } = settings;
  const sources = output.map((to: Column) => {
    const at = selected.findIndex(({ name }) => name === to.name);
    const { column = to.name, format, ifNull } = selected[at] ?? {};
    const from: Column = input.find(({ name }) => name === column) ?? to;
    const readUsual = (written: Written) => valueIn(['ifNull'], () => writtenValue(written, typeOf(to)));
    const usual = ifNull === undefined ? null : fromSettings(node, `columns[${at}]`, () => readUsual(ifNull));
    const isCopy = from.type === to.type && usual === null && (to.nullable || !from.nullable);
    return { name: column, change: isCopy ? undefined : changeOf(from, to, format, usual) };
  });
  return changedRows(subjob, settings, sources);
}

function changeOf(from: Column, to: Column, format: string | undefined, usual: Value): Change {
  const convert = conversion(typeOf(from), typeOf(to), format);
  return (value) => {
    const converted = (value === null ? null : convert(value)) ?? usual;
    if (converted !== null || to.nullable) return converted;
    throw new RowError(`the value is ${value === null ? 'null' : 'empty'}, and the column is not nullable`);
  };
}
