// How a connection is opened and set up, so that no default of the server or of mysql2 changes a value.

import { readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { ConnectionOptions } from 'mysql2';

import type { Address } from './address.ts';

export type Purpose = 'reading' | 'writing';

const KEEP_ALIVE_MS = 10_000;
const DAY_SECONDS = 86_400;
const LOCK_WAIT_SECONDS = 50;
const NO_LIMIT = 2n ** 64n - 1n;

/** Whatever the server's own mode, bad values are errors, and an id of 0 stays 0. */
const SQL_MODE = 'STRICT_ALL_TABLES,NO_ZERO_DATE,NO_ZERO_IN_DATE,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION';

/**
 * UTC keeps TIMESTAMP columns free of the server's zone. The long timeouts let the rest of a job take its time, and
 * the short one replaces a wait of a year for another client's lock on a table.
 */
export function sessionSettings({ lockWait }: Address, purpose: Purpose): string[] {
  const always = `set names utf8mb4, time_zone = '+00:00', autocommit = 1, sql_select_limit = ${NO_LIMIT},
    net_write_timeout = ${DAY_SECONDS}, wait_timeout = ${DAY_SECONDS}, lock_wait_timeout = ${lockWait ?? LOCK_WAIT_SECONDS}`;
  if (purpose === 'reading') return [always, 'set session transaction isolation level repeatable read, read only'];
  const rowLocks = lockWait === undefined ? '' : `, innodb_lock_wait_timeout = ${lockWait}`;
  return [`${always}, sql_mode = '${SQL_MODE}', sql_safe_updates = 0, sql_notes = 1, completion_type = 0${rowLocks}`];
}

/** Those of a writer's settings that decide on values, for after a user's statements. */
export const RESTORED_SETTINGS = `set names utf8mb4, time_zone = '+00:00', sql_select_limit = ${NO_LIMIT},
  sql_mode = '${SQL_MODE}', sql_safe_updates = 0, sql_notes = 1`;

export function openSocket({ host, port, socketPath }: Address): Socket {
  if (socketPath !== undefined) return connect(socketPath);
  return connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS });
}

export function connectionOptions(address: Address, purpose: Purpose): ConnectionOptions {
  const { host, port, socketPath, user, password, database } = address;
  return {
    host,
    port,
    socketPath,
    user,
    password,
    database,
    ssl: tlsOptions(address),
    allowPublicKeyRetrieval: address.getsServerPublicKey,
    charset: 'utf8mb4',
    rowsAsArray: true,
    // Without these mysql2 rounds wide integers, shifts dates into the local zone, and parses JSON.
    supportBigNumbers: true,
    dateStrings: true,
    jsonStrings: true,
    // The server's limit on prepared statements is for all its clients together.
    maxPreparedStatements: 256,
    flags: [purpose === 'writing' ? 'LOCAL_FILES' : '-LOCAL_FILES'],
  };
}

function tlsOptions({ sslMode, socketPath, sslCaPath, sslCertPath, sslKeyPath }: Address): ConnectionOptions['ssl'] {
  if (sslMode === 'DISABLED' || (sslMode === 'PREFERRED' && socketPath !== undefined)) return undefined;
  const [ca, cert, key] = [sslCaPath, sslCertPath, sslKeyPath].map((path) => path && readFileSync(path, 'utf8'));
  const verifyIdentity = sslMode === 'VERIFY_IDENTITY';
  // With no text, mysql2 would trust the system's authorities in place of the one named.
  if (ca === '') throw new Error(`${sslCaPath} is empty`);
  if (cert !== undefined) checkKeyPair(cert, key);
  return { ca, cert, key, rejectUnauthorized: verifyIdentity || sslMode === 'VERIFY_CA', verifyIdentity };
}

function checkKeyPair(cert: string, key: string | undefined): void {
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    throw new Error('ssl-cert and ssl-key must be a certificate and its key, in PEM form and with no passphrase', {
      cause: error,
    });
  }
}
