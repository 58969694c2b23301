import { z } from 'zod';
import { derived, namesOf } from '../../model/column-types.ts';
import { columnOf, marked } from '../../model/setting-schemas.ts';
import { call, object, settingsObject } from '../code.ts';
import { refuseRepeats } from '../column-checks.ts';
import { defineComponent, IN, REJECT } from '../component.ts';
import { checkUrl, connectionCode, databaseUrl } from '../database-settings.ts';

const settings = z.strictObject({
  url: databaseUrl,
  table: marked({ role: 'table' }).meta({ title: 'Table', description: 'The table to write to.' }),
  prepare: z.enum(['create-if-missing', 'recreate', 'clear', 'none']).optional().meta({
    title: 'Prepare the table',
    description: 'What happens to the table before the first row.',
    default: 'create-if-missing',
  }),
  action: z
    .enum(['insert', 'upsert', 'update', 'delete'])
    .optional()
    .meta({ title: 'Action', description: 'What each row does. All but insert need keys.', default: 'insert' }),
  keys: z
    .array(columnOf('in'))
    .optional()
    .meta({ title: 'Keys', description: 'They find a row, and are the primary key of a table that it creates.' }),
});

export const writeDb = defineComponent({
  name: 'write-db',
  title: 'Database',
  family: 'write',
  description: 'Inserts, updates or deletes rows of a table, in one transaction.',
  aliases: ['tDBOutput', 'tMysqlOutput', 'tSQLiteOutput', 'ODBC Connector'],
  icon: 'database-zap',
  settings,
  initial: { url: 'sqlite:out/data.db', table: '' },
  inputs: [IN],
  outputs: [REJECT],
  summary: ({ table, action = 'insert' }) => `${action} · ${table}`,

  resolve({ url, table, ...options }, surroundings) {
    const { action = 'insert', keys = [] } = options;
    const { name: link, columns } = surroundings.input('in');
    checkUrl(surroundings, url);
    refuseRepeats(surroundings, keys, (at) => ['keys', at]);
    if (action !== 'insert' && keys.length === 0)
      surroundings.fault(['keys'], `must name the columns to ${action} by.`);
    if (action === 'update' && keys.length === columns.length) {
      surroundings.fault(['keys'], 'names every column, so none is left to update.');
    }
    // Rows that come from a reject port have an `error` column of their own.
    let reason = 'error';
    while (namesOf(columns).includes(reason)) reason = `${surroundings.node}_${reason}`;
    const overwrites = action === 'upsert' || action === 'update';
    const because = overwrites
      ? 'lets the last row of each key win'
      : surroundings.isLinked('reject') && 'rejects all but the first row of each key';

    return {
      shape: 'per-row',
      sequential: true,
      sharedTarget: url,
      outputs: { reject: [...columns, derived(reason, 'string')] },
      requires: [because ? { kind: 'arrival-order', link, because } : { kind: 'written-order', link }],
      provides: { reject: { kind: 'kept', link, copies: [] } },
      emit(emitter) {
        const writer = emitter.name();
        const input = emitter.input(link);
        const { handler } = emitter.output('reject');
        const own = { ...connectionCode(emitter, url), table: emitter.text(table), columns: input.columns() };
        const rejected = `{ ...row, ${object([[reason, 'error']]).slice(1)}`;
        const create = `${emitter.use('dbWriter')}<${input.type}>`;
        const onReject = handler && `(row, error) => ${handler}(${rejected})`;
        return {
          comment: `${action} rows of the table ${table}`,
          setup: `const ${writer} = ${call(create, 'subjob', settingsObject(own, options), onReject)};`,
          onRow: { [link]: `${writer}.write(${input.row});` },
          finish: `await ${writer}.finish();`,
        };
      },
    };
  },
});
