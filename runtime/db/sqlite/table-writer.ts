// Rows go one at a time: inside one transaction and one process, a batch would gain little.

import { messageOf } from '../../../model/values/error-message.ts';
import type { Cell, TableWriter, WritePlan } from '../driver.ts';
import { rowStatements } from '../row-statements.ts';
import { rowEncoder } from '../values/row-encoder.ts';
import { explain, isRefusal } from './faults.ts';
import { prepareQuery, quote, type Handle } from './library.ts';
import { prepareChange } from './tiny-numbers.ts';
import { affinityOf, valueEncoder, type Affinity } from './value-encoder.ts';

export function tableWriter(handle: Handle, path: string, plan: WritePlan): TableWriter {
  const affinities = affinitiesOf(handle, plan.table);
  const encode = rowEncoder(plan, ({ name, type }) =>
    valueEncoder(type, plan.convert ? 'none' : (affinities.get(name) ?? 'none')),
  );
  const applyRow = rowApplier(handle, plan);

  return {
    *apply(rows) {
      for (const [at, values] of rows.entries()) {
        const bound = encode(values);
        let outcome: boolean | string;
        try {
          outcome = typeof bound === 'string' ? bound : applyRow(bound);
        } catch (error) {
          // A trigger can end the whole transaction, and the rows after that would be committed one by one.
          if (!isRefusal(error) || !handle.isTransaction) throw explain(error, path);
          outcome = messageOf(error);
        }
        if (outcome !== true) yield { at, refusal: outcome === false ? undefined : outcome };
      }
    },
  };
}

/** The function tells whether the row had an effect. */
function rowApplier(handle: Handle, plan: WritePlan): (values: readonly Cell[]) => boolean {
  const modifier = hasConflictClause(handle, plan.table) ? ' or abort' : '';
  const { change, insert } = rowStatements(plan, quote(plan.table), quote, modifier);
  const changing = change && { ...change, run: prepareChange(handle, change.sql) };
  const inserting = insert === undefined ? undefined : prepareChange(handle, insert);

  return (values) => {
    if (changing?.run(changing.arrange(values))) return true;
    inserting?.(values);
    return inserting !== undefined;
  };
}

/**
 * A table's own ON CONFLICT clause would drop or replace rows in silence. It is overridden only where there is one,
 * since the override also reaches the statements in triggers.
 */
function hasConflictClause(handle: Handle, table: string): boolean {
  const definitions = prepareQuery(handle, 'select sql from sqlite_schema where name = ? collate nocase').all(table);
  return definitions.some(([sql]) => /\bon\s+conflict\b/i.test(String(sql)));
}

function affinitiesOf(handle: Handle, table: string): Map<string, Affinity> {
  const isStrict = prepareQuery(handle, 'select strict from pragma_table_list(?)').all(table)[0]?.[0] === 1n;
  const columns = prepareQuery(handle, 'select name, type from pragma_table_info(?)').all(table);
  return new Map(columns.map(([name, declared]) => [String(name), affinityOf(String(declared), isStrict)]));
}
