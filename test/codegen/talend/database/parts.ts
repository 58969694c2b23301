// Parts of Talend jobs that work on a test's database.

import path from 'node:path';
import { withConnections } from '../../../../codegen/resolve/connections.ts';
import { passwordVariable } from '../../../../model/project-file.ts';
import type { TestDatabase } from '../../../runtime/db/test-database.ts';
import { importedWhole, runChecked } from '../import-job.ts';
import { connect, item, java, node, rowsNode, schema, tag } from '../item.ts';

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
    run(parts, args: string[] = []) {
      const { job, connections } = importedWhole(item(parts));
      const whole = withConnections(job, { known: connections, lacking: () => '' }, () => undefined);
      const passwords = url.password
        ? Object.keys(connections).map((name) => `--set=${passwordVariable(name)}=${url.password}`)
        : [];
      return runChecked(whole, { args: [...passwords, ...args] });
    },
  };
}
