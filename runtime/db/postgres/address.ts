// Takes a URL apart as libpq does. The URL class cannot: it refuses a user with no host, and reads + as a space.

import { DatabaseError } from '../database-error.ts';
import { checkName } from './names.ts';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;
const CHANNEL_BINDINGS = ['disable', 'prefer', 'require'] as const;
const OPTIONS = [
  ...['schema', 'sslmode', 'sslrootcert', 'sslcert', 'sslkey', 'sslpassword', 'channel_binding'],
  ...['host', 'port', 'user', 'connect_timeout', 'application_name', 'options'],
];
const DEFAULT_PORT = '5432';
const DEFAULT_CONNECT_SECONDS = '10';
const URL_FORM = 'postgres://USER:PASSWORD@HOST:PORT/DATABASE';
/** An @ after the host means that a password was cut short, and that its pieces now pass for other parts. */
const URL_PARTS =
  /^\w+:\/\/(?:([^:/?#]*)(?::([^/?#]*))?@)?(\[[\da-f:.]+\]|[^:/?#@,]*)(?::(\d*))?(?:\/([^?#@]*))?(?:\?([^#@]*))?$/i;

export interface Address {
  /** Or the folder of the server's socket, which starts with a slash. */
  readonly host: string;
  readonly port: number;
  readonly user: string;
  readonly password: string;
  /** The job's variable that gave it, if one did. */
  readonly passwordVariable?: string;
  readonly database: string;
  /** Where tables are found and created. Without it, the server's search path says. */
  readonly schema: string | undefined;
  readonly tls: TlsSettings;
  readonly channelBinding: (typeof CHANNEL_BINDINGS)[number];
  readonly connectSeconds: number;
  readonly applicationName: string;
  /** Switches for the server, such as `-c work_mem=1GB`. */
  readonly options: string | undefined;
  /** The server and database, as messages show them. */
  readonly place: string;
}

export interface TlsSettings {
  readonly mode: (typeof SSL_MODES)[number];
  /** Without it, the authorities that Node trusts. */
  readonly rootPath: string | undefined;
  readonly certificatePath: string | undefined;
  readonly keyPath: string | undefined;
  readonly passphrase: string | undefined;
}

type Options = ReadonlyMap<string, string>;
type PathResolver = (path: string) => string;

export function parseAddress(text: string, resolvePath: PathResolver): Address {
  const parts = URL_PARTS.exec(text);
  if (parts === null) throw invalidUrl();
  const [, userText = '', password = '', hostText = '', portText = '', databaseText = '', query = ''] = parts;
  const options = parseOptions(query);
  const named = options.get('host') ?? decode(hostText).replace(/^\[|\]$/g, '');
  const host = named.includes('/') ? resolvePath(named) : named;
  const port = wholeNumber('port', options.get('port') ?? (portText || DEFAULT_PORT), 1, 65_535);
  const user = options.get('user') ?? decode(userText);
  const database = decode(databaseText);
  const schema = options.get('schema');
  const lacking = Object.entries({ host, user, database }).find(([, part]) => part === '')?.[0];
  if (lacking !== undefined) throw new DatabaseError(`the url needs a ${lacking}, as in ${URL_FORM}`);
  return {
    host,
    port,
    user: checkName(user, "the url's user name"),
    password: decode(password),
    database: checkName(database, "the url's database name"),
    schema: schema === undefined ? undefined : checkName(schema, "the url's schema name"),
    tls: parseTls(options, resolvePath),
    channelBinding: oneOf('channel_binding', options.get('channel_binding') ?? 'prefer', CHANNEL_BINDINGS),
    connectSeconds: wholeNumber(
      'connect_timeout',
      options.get('connect_timeout') ?? DEFAULT_CONNECT_SECONDS,
      0,
      86_400,
    ),
    applicationName: options.get('application_name') ?? 'millrace',
    options: options.get('options'),
    place: `${host.includes(':') ? `[${host}]` : host}:${port}/${database}`,
  };
}

function parseOptions(query: string): Options {
  const options = new Map<string, string>();
  for (const pair of query.split('&').filter(Boolean)) {
    const [name = '', ...value] = pair.split('=').map(decode);
    if (!OPTIONS.includes(name)) {
      throw new DatabaseError(`the url has the unknown option ${name}. It takes ${OPTIONS.join(', ')}.`);
    }
    options.set(name, value.join('='));
  }
  return options;
}

function parseTls(options: Options, resolvePath: PathResolver): TlsSettings {
  const root = options.get('sslrootcert');
  const usual = root === undefined ? 'prefer' : root === 'system' ? 'verify-full' : 'verify-ca';
  const mode = oneOf('sslmode', options.get('sslmode') ?? usual, SSL_MODES);
  const [rootPath, certificatePath, keyPath] = [
    root === 'system' ? undefined : root,
    options.get('sslcert'),
    options.get('sslkey'),
  ].map((path) => (path === undefined ? undefined : resolvePath(path)));
  // Anyone can get a certificate from a public authority, so only the name in it proves anything.
  if (rootPath === undefined && mode !== 'verify-full' && (mode === 'verify-ca' || root !== undefined)) {
    throw new DatabaseError(`the url needs sslmode=verify-full, or the file of your own authority in sslrootcert`);
  }
  if ((certificatePath === undefined) !== (keyPath === undefined)) {
    throw new DatabaseError('the url needs both sslcert and sslkey, or neither');
  }
  return { mode, rootPath, certificatePath, keyPath, passphrase: options.get('sslpassword') };
}

function oneOf<Choice extends string>(option: string, text: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === text.toLowerCase());
  if (choice === undefined) throw new DatabaseError(`the url's ${option} must be one of ${choices.join(', ')}`);
  return choice;
}

function wholeNumber(option: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new DatabaseError(`the url's ${option} must be a whole number from ${least} to ${most}`);
}

function decode(part: string): string {
  // A NUL would end a field of the login message, and start another.
  if (/%00|\0/.test(part)) throw invalidUrl();
  try {
    return decodeURIComponent(part);
  } catch {
    throw invalidUrl();
  }
}

function invalidUrl(): DatabaseError {
  return new DatabaseError(
    `the url is not of the form ${URL_FORM}, with one host. In a password or an option, percent-encode / ? # @ and %.`,
  );
}
