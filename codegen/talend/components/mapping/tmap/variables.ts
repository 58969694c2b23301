// A tMap's variables. They keep their values between rows, so one that is read before it is set must be remembered.

import type { MapSettings } from '../../../../../components-lib/transform/map/map-settings.ts';
import { PREVIOUS } from '../../../../../model/edits/map-draft.ts';
import { stored } from '../../../java/column-values.ts';
import type { JavaRow } from '../../../java/scope.ts';
import { columnValue } from '../../../java/values.ts';
import { columnTypeOf, javaTypeOf, typeInCode, type TalendColumn } from '../../../schema.ts';
import type { Step } from '../../../step.ts';
import { valueOrBlank } from '../../columns.ts';
import { entryValue, type Rows } from './scope.ts';
import { readsTable, type MapTable } from './tables.ts';

export function keepsState(tables: readonly MapTable[]): boolean {
  return tables.some(({ name: table, entries }) =>
    entries.some(
      ({ expression }, at) =>
        expression.includes('sequence') || entries.slice(at).some(({ name }) => readsTable([expression], table, name)),
    ),
  );
}

/** `rows` has the tables of variables, as the outputs read them. */
export function variablesOf(
  step: Step,
  tables: readonly MapTable[],
  inputs: Rows,
): { vars: MapSettings['vars']; rows: Rows } {
  const entries = tables.flatMap((table) => table.entries);
  const columns = entries.map(({ name, type, nullable }) => ({ name, type: javaTypeOf(type), nullable, isKey: false }));
  const known = new Map<string, TalendColumn>();
  const remembered = new Set<string>();
  const row: JavaRow = {
    name: 'vars',
    columns,
    read(column) {
      const set = known.get(column.name);
      if (set) return columnValue('vars', set);
      remembered.add(column.name);
      return valueOrBlank(PREVIOUS, column);
    },
  };
  const rows = Object.fromEntries(tables.map(({ name }) => [name, row]));

  const computed = columns.map((declared, at) => {
    const value = entryValue(step, { ...inputs, ...rows }, declared, entries[at]?.expression);
    const column = declared.type === 'Object' && value.type !== 'null' ? { ...declared, type: value.type } : declared;
    known.set(column.name, column);
    const code = stored(value, column);
    return { declared, value: code === 'null' ? `null as ${typeInCode(column)} | null` : code };
  });
  const vars = computed.map(({ declared, value }) => ({
    name: declared.name,
    value,
    remember: remembered.has(declared.name) ? columnTypeOf(declared) : undefined,
  }));
  return { vars, rows };
}
