import { DatabaseError } from '../database-error.ts';

const SSL_MODES = ['DISABLED', 'PREFERRED', 'REQUIRED', 'VERIFY_CA', 'VERIFY_IDENTITY'] as const;
const OPTIONS = ['ssl-mode', 'ssl-ca', 'get-server-public-key', 'socket'];
const DEFAULT_PORT = 3306;
const URL_FORM = 'mysql://USER:PASSWORD@HOST:PORT/DATABASE';

export interface Address {
  readonly host: string;
  readonly port: number;
  /** A Unix socket or a named pipe, used in place of the host and port. */
  readonly socketPath: string | undefined;
  readonly user: string;
  readonly password: string;
  /** Empty if the URL names none. */
  readonly database: string;
  /** As in MySQL's own client, which also has the same default. */
  readonly sslMode: (typeof SSL_MODES)[number];
  readonly sslCaPath: string | undefined;
  /** Whether a login without TLS may trust the key that the server sends to encrypt the password. */
  readonly getsServerPublicKey: boolean;
  /** The server and database, as messages show them. */
  readonly place: string;
}

export function parseAddress(text: string, resolvePath: (path: string) => string): Address {
  const url = parseUrl(text);
  const unknown = [...url.searchParams.keys()].find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) {
    throw new DatabaseError(`the url has the unknown option ${unknown}. It takes ${OPTIONS.join(', ')}.`);
  }
  const [socketPath, sslCaPath] = ['socket', 'ssl-ca'].map((name) => {
    const path = url.searchParams.get(name);
    return path === null ? undefined : resolvePath(path);
  });
  const port = url.port === '' ? DEFAULT_PORT : Number(url.port);
  const database = decode(url.pathname.slice(1));
  return {
    host: decode(url.hostname).replace(/^\[|\]$/g, ''),
    port,
    socketPath,
    user: decode(url.username),
    password: decode(url.password),
    database,
    sslMode: parseSslMode(url.searchParams.get('ssl-mode') ?? (sslCaPath === undefined ? 'PREFERRED' : 'VERIFY_CA')),
    sslCaPath,
    getsServerPublicKey: url.searchParams.get('get-server-public-key') === 'true',
    place: `${socketPath ?? `${url.hostname}:${port}`}${database && '/'}${database}`,
  };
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
