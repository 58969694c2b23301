import { isIP } from 'node:net';

import { DatabaseError } from '../database-error.ts';

const SSL_MODES = ['DISABLED', 'PREFERRED', 'REQUIRED', 'VERIFY_CA', 'VERIFY_IDENTITY'] as const;
const OPTIONS = ['ssl-mode', 'ssl-ca', 'ssl-cert', 'ssl-key', 'get-server-public-key', 'socket', 'lock-wait'];
const DEFAULT_PORT = 3306;
const LONGEST_LOCK_WAIT = 86_400;
const URL_FORM = 'mysql://USER:PASSWORD@HOST:PORT/DATABASE';

export interface Address {
  /** What messages call the server, after the URL's scheme. Either scheme reaches either server. */
  readonly product: 'MySQL' | 'MariaDB';
  readonly host: string;
  readonly port: number;
  /** A Unix socket or a named pipe, used in place of the host and port. */
  readonly socketPath: string | undefined;
  readonly user: string;
  readonly password: string;
  /** The job's variable that gave it, if one did. */
  readonly passwordVariable?: string;
  /** Empty if the URL names none. */
  readonly database: string;
  /** As in MySQL's own client, which also has the same default. */
  readonly sslMode: (typeof SSL_MODES)[number];
  readonly sslCaPath: string | undefined;
  /** The client's certificate and its key, which may be one file. */
  readonly sslCertPath: string | undefined;
  readonly sslKeyPath: string | undefined;
  /** Whether a login without TLS may trust the key that the server sends to encrypt the password. */
  readonly getsServerPublicKey: boolean;
  /** How many seconds to wait for any lock, if the URL says. */
  readonly lockWait: number | undefined;
  /** The server and database, as messages show them. */
  readonly place: string;
}

export function parseAddress(text: string, resolvePath: (path: string) => string): Address {
  const url = parseUrl(text);
  const unknown = [...url.searchParams.keys()].find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) {
    throw new DatabaseError(`the url has the unknown option ${unknown}. It takes ${OPTIONS.join(', ')}.`);
  }
  const [socketPath, sslCaPath, sslCertPath, sslKeyPath] = ['socket', 'ssl-ca', 'ssl-cert', 'ssl-key'].map((name) => {
    const path = url.searchParams.get(name);
    return path === null ? undefined : resolvePath(path);
  });
  const port = url.port === '' ? DEFAULT_PORT : Number(url.port);
  const database = decode(url.pathname.slice(1));
  const impliedMode = sslCaPath ? 'VERIFY_CA' : sslCertPath ? 'REQUIRED' : 'PREFERRED';
  const address: Address = {
    product: url.protocol === 'mariadb:' ? 'MariaDB' : 'MySQL',
    host: decode(url.hostname).replace(/^\[|\]$/g, ''),
    port,
    socketPath,
    user: decode(url.username),
    password: decode(url.password),
    database,
    sslMode: parseSslMode(url.searchParams.get('ssl-mode') ?? impliedMode),
    sslCaPath,
    sslCertPath,
    sslKeyPath: sslKeyPath ?? sslCertPath,
    lockWait: parseLockWait(url.searchParams.get('lock-wait')),
    getsServerPublicKey: url.searchParams.get('get-server-public-key') === 'true',
    place: `${socketPath ?? `${url.hostname}:${port}`}${database && '/'}${database}`,
  };
  checkTls(address);
  return address;
}

function checkTls({ host, sslMode, sslCertPath, sslKeyPath }: Address): void {
  if (sslKeyPath !== undefined && sslCertPath === undefined) {
    throw new DatabaseError('the url has ssl-key, so it needs ssl-cert too');
  }
  // Given an IP address, mysql2 checks the certificate against the name localhost.
  if (sslMode === 'VERIFY_IDENTITY' && isIP(host) !== 0 && host !== '127.0.0.1' && host !== '::1') {
    throw new DatabaseError('ssl-mode=VERIFY_IDENTITY needs the name of the host in the url, not its IP address');
  }
}

function parseLockWait(text: string | null): number | undefined {
  if (text === null) return undefined;
  if (/^[1-9]\d*$/.test(text) && Number(text) <= LONGEST_LOCK_WAIT) return Number(text);
  throw new DatabaseError(`the url's lock-wait must be a number of seconds from 1 to ${LONGEST_LOCK_WAIT}`);
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An @ after the host means that a password was cut short, and that its pieces now pass for other parts.
  if (url === undefined || url.hostname === '' || url.hash !== '' || (url.pathname + url.search).includes('@')) {
    throw invalidUrl();
  }
  return url;
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw invalidUrl();
  }
}

function invalidUrl(): DatabaseError {
  return new DatabaseError(`the url is not of the form ${URL_FORM}. In a password, percent-encode / ? # and %.`);
}

function parseSslMode(text: string): Address['sslMode'] {
  const mode = SSL_MODES.find((candidate) => candidate === text.toUpperCase());
  if (mode === undefined) throw new DatabaseError(`the url's ssl-mode must be one of ${SSL_MODES.join(', ')}`);
  return mode;
}
