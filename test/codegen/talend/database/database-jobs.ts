// Parts of Talend jobs that work on a test's database.

import path from 'node:path';
import { expect } from 'vitest';
import { withConnections } from '../../../../codegen/resolve/connections.ts';
import { passwordVariable } from '../../../../model/project-file.ts';
import type { TestDatabase } from '../../../runtime/db/test-database.ts';
import { runJob } from '../../../support/run-job.ts';
import { connect, imported, item, node, rowsNode, schema, tag } from '../item.ts';

export const java = JSON.stringify;
export const ITEMS = [['id Integer!', { key: true }], 'name'];

/** As in Talend, `tDBOutput_1` is a tMysqlOutput or the like. */
export function vendorNode(vendor, name, settings = {}, ...more) {
  const componentName = name.replace(/^tDB(.*)_\d+$/, `t${vendor}$1`);
  return node(name, settings, ...more).replace(/componentName="\w+"/, tag('x', { componentName }).slice(3, -5));
}

export function talendOn(db: Pick<TestDatabase, 'url' | 'folder'>) {
  const url = new URL(db.url);
  const vendor =
    { 'sqlite:': 'SQLite', 'postgres:': 'Postgresql', 'postgresql:': 'Postgresql' }[url.protocol] ?? 'Mysql';
  const place =
    vendor === 'SQLite'
      ? { DBNAME: java(path.join(db.folder, url.pathname)) }
      : {
          ...{ HOST: java(url.hostname), PORT: java(url.port), DBNAME: java(url.pathname.slice(1)) },
          ...{ USER: java(url.username), SCHEMA_DB: java(url.searchParams.get('schema') ?? '') },
        };
  const dbNode = (name, settings = {}, ...more) => vendorNode(vendor, name, { ...place, ...settings }, ...more);

  return {
    dbNode,
    /** Rows on their way to `tDBOutput_NUMBER`. */
    load: (number, lines, settings = {}, columns = ITEMS, ...more) => [
      rowsNode(`tFixedFlowInput_${number}`, columns, lines),
      dbNode(`tDBOutput_${number}`, { TABLE: '"items"', DIE_ON_ERROR: true, ...settings }, schema(columns), ...more),
      connect(`tFixedFlowInput_${number}`, `tDBOutput_${number}`, `row${number}`),
    ],
    async run(parts, args: string[] = []) {
      const { job, remarks, connections } = imported(item(...parts.flat(2)));
      expect(remarks.filter(({ kind }) => kind === 'todo')).toEqual([]);
      const whole = withConnections(job, { known: connections, lacking: () => '' }, () => undefined);
      const passwords = url.password
        ? Object.keys(connections).map((name) => `--set=${passwordVariable(name)}=${url.password}`)
        : [];
      const result = await runJob(whole, { args: [...passwords, ...args] });
      expect(result.diagnostics.filter(({ severity }) => severity !== 'hint')).toEqual([]);
      return { ...result, job };
    },
  };
}

export const trigger = (from, to, connector = 'SUBJOB_OK', more?) => connect(from, to, connector, connector, more);

export function todosOf(...parts) {
  return imported(item(...parts.flat(2))).remarks.flatMap(({ kind, text }) => (kind === 'todo' ? [text] : []));
}
