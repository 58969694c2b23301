// Where a Talend node connects, read from its settings. Each part is text with `${variable}`s.

import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { fillTemplate, templateNames } from '../../../../model/values/template.ts';
import { knownValues } from '../../draft.ts';
import type { TalendNode } from '../../item/process.ts';
import { Settings } from '../../settings.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { templateOf } from '../setting-values.ts';
import { readDriverOptions, type DriverOptions } from './driver-options.ts';
import { vendorOf, VENDORS } from './kinds.ts';

export interface Address {
  readonly dialect: SqlDialect;
  readonly host: string;
  readonly port: string;
  /** For SQLite, the file. */
  readonly database: string;
  readonly user: string;
  readonly options: DriverOptions;
}

const DIALECTS: Readonly<Record<string, SqlDialect | undefined>> = {
  postgresql: 'postgres',
  mysql: 'mysql',
  mariadb: 'mysql',
  sqlite: 'sqlite',
};

const SERVER_URL = /^\/\/(\[[^\]]*\]|[^:/?,@]*)(?::([^/?,@]*))?\/([^?]*)(?:\?(.*))?$/;

/** `holder` is the step's own node, or the connection node that it uses. */
export function addressOf(step: Step, holder: TalendNode): Address {
  const settings = new Settings(holder.parameters);
  const text = (name: string) => templateOf(step, settings.raw(name), name.toLowerCase());
  const dialect = VENDORS[vendorOf(holder) ?? ''] ?? DIALECTS[settings.raw('TYPE').toLowerCase()];
  if (dialect === undefined) return fromUrl(step, text('URL'), text('USER'));
  if (dialect === 'sqlite')
    return fileAddress(settings.raw('DBNAME').trim() && step.path(settings.raw('DBNAME'), 'dbname'));
  const options = readDriverOptions(settled(step, text('PROPERTIES'), 'JDBC parameters'));
  return { dialect, host: text('HOST'), port: text('PORT'), database: text('DBNAME'), user: text('USER'), options };
}

function fileAddress(file: string): Address {
  if (file === '' || file.startsWith(':memory:'))
    throw new Unconvertible('A SQLite database in memory has no equal here. Give it a file.');

  return { dialect: 'sqlite', host: '', port: '', database: file, user: '', options: readDriverOptions('') };
}

function fromUrl(step: Step, given: string, user: string): Address {
  const url = given.startsWith('${') ? settled(step, given, 'JDBC URL') : given;
  const [, scheme = '', rest = ''] = /^jdbc:(\w+):(.*)$/s.exec(url.trim()) ?? [];
  const dialect = Object.hasOwn(DIALECTS, scheme) ? DIALECTS[scheme] : undefined;
  if (dialect === 'sqlite') return fileAddress(step.conversion.project.mapPath(rest));
  const parts = SERVER_URL.exec(rest);
  if (dialect === undefined || parts === null)
    throw new Unconvertible('It has no JDBC URL of one PostgreSQL, MySQL, MariaDB or SQLite database. Draw it anew.');
  const [, host = '', port = '', database = '', options = ''] = parts;
  return { dialect, host, port, database, user, options: readDriverOptions(settled(step, options, 'JDBC parameters')) };
}

/** For text that only JDBC understands, and that must be translated now. */
function settled(step: Step, template: string, what: string): string {
  const { draft } = step.conversion;
  for (const name of templateNames(template)) {
    const values = knownValues(draft, name);
    if (values.length > 1 || (values.length === 0 && draft.hoisted.some(({ variable }) => variable === name)))
      throw new Unconvertible(`\`${name}\` gives its ${what}, and has no one value. Draw it anew, with a URL of ours.`);
    const text = `The present value of \`${name}\` was taken as the ${what}. Changing it has no effect.`;
    if (!draft.remarks.some((remark) => remark.text === text)) step.note(text);
  }
  return fillTemplate(template, (name) => knownValues(draft, name)[0] ?? '');
}
