// A tMap's output tables.

import type { Flow } from '../../../conversion.ts';
import { asCondition } from '../../../java/conversions.ts';
import { computed, type JavaValue } from '../../../java/values.ts';
import type { Step } from '../../../step.ts';
import { Unconvertible } from '../../../unconvertible.ts';
import { outputColumn } from '../../reshape.ts';
import type { Output } from '../map-plan.ts';
import { entryValue, type Rows } from './scope.ts';
import type { MapTable } from './tables.ts';

/** What each kind of output reads. */
export type OutputRows = Readonly<Record<'joined' | 'unmatched' | 'errors', Rows>>;

/** Our `error` starts with the place of the fault, which Java's message lacks. */
const ERROR_COLUMNS = new Map([
  ['errorMessage', computed('error.slice(error.indexOf(": ") + 2)', 'String')],
  ['errorStackTrace', computed('error', 'String')],
]);

export function flowOf(step: Step, { output }: MapTable): Flow | undefined {
  const flows = step.outputs();
  return (
    flows.find(({ connection }) => connection.label === output) ??
    flows.find(({ connection }) => connection.schema === output)
  );
}

const isOrdinary = (table: MapTable) => !table.catchesFiltered && !table.catchesUnmatched && !table.catchesErrors;
const turnOf = (table: MapTable) => 2 * Number(table.catchesFiltered) + Number(table.catchesUnmatched);

export function outputsOf(step: Step, tables: readonly MapTable[], rows: OutputRows): Output[] {
  // A table with no link takes no rows, but if it has no filter, Talend sends none to the output rejects either.
  const leavesNone = tables.some(
    (one) => isOrdinary(one) && !one.filter && one.entries.length > 0 && !flowOf(step, one),
  );
  return tables
    .toSorted((a, b) => turnOf(a) - turnOf(b))
    .flatMap((table): Output[] => {
      const flow = flowOf(step, table);
      if (flow === undefined) return [];
      if (table.catchesErrors) return [errorOutput(step, table, flow, rows.errors)];
      if (isOrdinary(table)) return [filled(step, table, flow, rows.joined)];
      const unmatched = (): Output => ({ catches: 'unmatched', ...filled(step, table, flow, rows.unmatched) });
      const filtered = (): Output => ({
        catches: 'filtered',
        ...filled(step, table, flow, rows.joined),
        ...(leavesNone && { filter: 'false' }),
      });
      return [...(table.catchesUnmatched ? [unmatched()] : []), ...(table.catchesFiltered ? [filtered()] : [])];
    });
}

function filled(step: Step, table: MapTable, flow: Flow, rows: Rows, own?: ReadonlyMap<string, JavaValue>): Output {
  const inputs = Object.values(rows).filter(({ name }) => name !== 'vars');
  const columns = flow.columns.map((column) => {
    const source = table.entries.find(({ name }) => name === column.name)?.expression;
    return outputColumn(column, own?.get(column.name) ?? entryValue(step, rows, column, source), inputs);
  });
  return { flow, filter: table.filter && asCondition(step.java(table.filter, rows)), columns };
}

function errorOutput(step: Step, table: MapTable, flow: Flow, rows: Rows): Output {
  if (step.settings.flag('DIE_ON_ERROR', true))
    throw new Unconvertible('It has an ErrorReject output, but dies on errors. Remove one of the two in Talend.');
  step.note('The errorMessage and errorStackTrace of its ErrorReject may be worded otherwise than by Java.');
  return { catches: 'errors', ...filled(step, { ...table, filter: undefined }, flow, rows, ERROR_COLUMNS) };
}
