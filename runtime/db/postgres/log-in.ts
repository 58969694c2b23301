// Connects and logs in by the URL alone. Left to itself, pg would fill gaps from PG* variables and from ~/.pgpass.

import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { Client } from 'pg';

import { messageOf } from '../../../model/values/error-message.ts';
import { passwordAdvice } from '../password-advice.ts';
import type { Address, TlsSettings } from './address.ts';
import { explainConnecting, fieldOf } from './faults.ts';
import { library } from './library.ts';

const KEEP_ALIVE_MS = 10_000;
const CANCEL_WAIT_MS = 1000;
const CANCEL_REQUEST_CODE = 80_877_102;
/** No line of pg_hba.conf lets this user in, with TLS or without. */
const NOT_ADMITTED = '28000';
const UNBOUND = 'the url requires channel_binding, which needs TLS and a SCRAM password login.';

export interface Login {
  readonly client: Client;
  /** Asks the server to stop the statement that it is running. */
  cancel(): void;
}

export async function logIn(address: Address): Promise<Login> {
  const { mode } = address.tls;
  const isSocket = address.host.startsWith('/');
  const startsSecure = !isSocket && mode !== 'disable' && mode !== 'allow';
  try {
    return await attempt(address, startsSecure);
  } catch (error) {
    const lacksTls = messageOf(error).includes('does not support SSL');
    const mayChange = !isSocket && (mode === 'allow' || mode === 'prefer');
    if (!mayChange || !(lacksTls || fieldOf(error, 'code') === NOT_ADMITTED)) throw explainConnecting(error, address);
    return attempt(address, !startsSecure).catch((second: unknown) => {
      const saysMore = lacksTls || fieldOf(second, 'code').startsWith('28P');
      throw explainConnecting(saysMore ? second : error, address);
    });
  }
}

async function attempt(address: Address, isSecure: boolean): Promise<Login> {
  const pg = await library();
  const { host, port, user, database, options, channelBinding } = address;
  class UrlClient extends pg.Client {
    /** pg calls this for what it tells the server. */
    getStartupConf() {
      return { user, database, application_name: address.applicationName, ...(options !== undefined && { options }) };
    }
  }

  const binding = { isOffered: false, isProven: false };
  const client = new UrlClient({
    ...{ host, port, user, database },
    password() {
      if (address.password === '') throw new Error(whyNoPassword(address));
      if (channelBinding === 'require' && !binding.isOffered) throw new Error(UNBOUND);
      return address.password;
    },
    ssl: isSecure && tlsOptions(address.tls),
    sslnegotiation: 'postgres',
    enableChannelBinding: isSecure && channelBinding !== 'disable',
    connectionTimeoutMillis: address.connectSeconds * 1000,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
  });
  let cancel: () => void = () => undefined;
  client.connection
    .on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
      binding.isOffered = isSecure && mechanisms.includes('SCRAM-SHA-256-PLUS');
    })
    .on('authenticationSASLFinal', () => (binding.isProven = binding.isOffered))
    .on('backendKeyData', ({ processID, secretKey }: { processID: number; secretKey: number }) => {
      cancel = () => sendCancel(address, [CANCEL_REQUEST_CODE, processID, secretKey]);
    });
  // Until a session listens, an error with no listener would end the process.
  client.on('error', () => undefined);
  try {
    await client.connect();
    if (channelBinding === 'require' && !binding.isProven) throw new Error(UNBOUND);
    return { client, cancel };
  } catch (error) {
    client.connection.stream.destroy();
    throw error;
  }
}

function whyNoPassword({ passwordVariable }: Address): string {
  if (passwordVariable === undefined) return 'the server asks for a password, and the url has none.';
  return `the server asks for a password. ${passwordAdvice(passwordVariable)}`;
}

/** As in libpq, a root certificate is checked in any mode, and the host's name only in the strictest. */
function tlsOptions({ mode, rootPath, certificatePath, keyPath, passphrase = '' }: TlsSettings): ConnectionOptions {
  return {
    rejectUnauthorized: mode === 'verify-full' || rootPath !== undefined,
    ...(mode !== 'verify-full' && { checkServerIdentity: () => undefined }),
    ...(rootPath !== undefined && { ca: readOption('sslrootcert', rootPath) }),
    ...(certificatePath !== undefined && { cert: readOption('sslcert', certificatePath) }),
    ...(keyPath !== undefined && { key: readOption('sslkey', keyPath), passphrase }),
  };
}

function readOption(option: string, path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Error(`the file in ${option} cannot be read (${messageOf(error)})`, { cause: error });
  }
}

/** The request takes a connection of its own, and gets no answer. */
function sendCancel({ host, port }: Address, words: readonly number[]): void {
  const request = Buffer.alloc(4 * (words.length + 1));
  [request.length, ...words].forEach((word, at) => request.writeInt32BE(word, 4 * at));
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  const giveUp = () => socket.destroy();
  socket.setTimeout(CANCEL_WAIT_MS, giveUp).on('error', giveUp).resume().end(request);
}
