// The additional parameters of a JDBC URL.

import { Unconvertible } from '../../unconvertible.ts';

export interface DriverOptions {
  /** In the words of the database's own client. */
  readonly sslMode?: string;
  readonly schema?: string;
  readonly zeroDatesAreNull: boolean;
  readonly takesScripts: boolean;
}

/** These tune the driver, or ask for what happens here anyway. */
const IDLE = new RegExp(
  `^(${[
    'noDatetimeStringSync|useUnicode|characterEncoding|characterSetResults|connectionCollation|charSet|stringtype',
    'serverTimezone|connectionTimeZone|useTimezone|useLegacyDatetimeCode|useJDBCCompliantTimezoneShift',
    'rewriteBatchedInserts|rewriteBatchedStatements|useServerPrepStmts|cachePrepStmts|useCursorFetch|prepareThreshold',
    'default(Row)?FetchSize|useCompression|autoReconnect|tcpKeepAlive|(connect|socket|login)Timeout|ApplicationName',
    'enabledTLSProtocols|allowPublicKeyRetrieval|allowLoadLocalInfile|sslfactory|user|password',
    'useSSL|requireSSL|verifyServerCertificate|ssl|sslmode|currentSchema|zeroDateTimeBehavior|allowMultiQueries',
  ].join('|')})$`,
  'i',
);

export function readDriverOptions(text: string): DriverOptions {
  const given = new Map<string, string>();
  for (const pair of text.split(/[&;]/).filter((one) => one.trim() !== '')) {
    const [name = '', value = 'true'] = pair.trim().split('=');
    if (!IDLE.test(name))
      throw new Unconvertible(`The JDBC parameter \`${name}\` has no equal here. Remove it, and import the job again.`);
    given.set(name.toLowerCase(), value);
  }
  return {
    sslMode: given.get('sslmode') ?? sslModeOfSwitches(given),
    schema: given.get('currentschema'),
    zeroDatesAreNull: /^convert_?to_?null$/i.test(given.get('zerodatetimebehavior') ?? ''),
    takesScripts: given.get('allowmultiqueries') === 'true',
  };
}

/** `ssl` is PostgreSQL's, and the others are MySQL's. */
function sslModeOfSwitches(given: ReadonlyMap<string, string>): string | undefined {
  const isOn = (name: string) => given.get(name) === 'true';
  if (isOn('ssl')) return given.get('sslfactory')?.endsWith('NonValidatingFactory') ? 'require' : 'verify-full';
  if (isOn('verifyservercertificate')) return 'VERIFY_CA';
  return isOn('requiressl') ? 'REQUIRED' : undefined;
}
