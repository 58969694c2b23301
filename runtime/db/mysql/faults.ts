// Puts the errors of MySQL and of the network into words.

import { messageOf } from '../../../model/values/error-message.ts';
import { DatabaseError } from '../database-error.ts';
import { NETWORK_ADVICE } from '../network-advice.ts';
import { passwordAdvice } from '../password-advice.ts';
import type { Address } from './address.ts';

/** The server turned a statement down, and the connection can still be used. */
export class StatementError extends DatabaseError {
  constructor(
    message: string,
    readonly errno: number,
    /** The server's own words, if the fault lies with a row's values, so that other rows can still be written. */
    readonly refusal: string | undefined,
  ) {
    super(message);
  }
}

/** Nothing is known of a statement that was under way. */
export class ConnectionLoss extends DatabaseError {}

/** Warnings made errors, bad data, broken constraints, and a trigger's SIGNAL. */
const ROW_STATES = /^(?:01|22|23|45)/;
/** Faults of a row that have no state of their own: too large, no default, no partition, bad text, and CHECK. */
const ROW_ERRNOS = [1118, 1267, 1300, 1364, 1366, 1526, 1977, 3819, 3854, 3988];
/** The server says these as it closes the connection: shutdown, packet too large, killed, and idle too long. */
const CLOSING_ERRNOS = [1053, 1153, 1927, 4031];

const ADVICE: Readonly<Record<string, string>> = {
  ...NETWORK_ADVICE,
  PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED:
    'the password cannot be checked without TLS. Turn TLS on, or on a trusted network add get-server-public-key=true to the url.',
  HANDSHAKE_NO_SSL_SUPPORT: 'the url asks for TLS, and the server does not offer it.',
};

const FREE_SPACE = 'Free some space on the server, and run the job again.';
const STATEMENT_ADVICE: Readonly<Record<number, string>> = {
  1021: FREE_SPACE,
  1114: FREE_SPACE,
  1205: 'Another client holds a lock. To wait longer, add lock-wait=SECONDS to the url.',
  1213: 'Run the job again.',
};

function field(error: unknown, name: 'code' | 'errno' | 'sqlState' | 'fatal'): unknown {
  return error instanceof Error ? Reflect.get(error, name) : undefined;
}

export function serverLacksTls(error: unknown): boolean {
  return field(error, 'code') === 'HANDSHAKE_NO_SSL_SUPPORT';
}

export function explainConnecting(error: unknown, address: Address): DatabaseError {
  const code = String(field(error, 'code'));
  const cause = ADVICE[code] ?? (messageOf(error) || code);
  return new DatabaseError(
    `cannot connect to ${address.product} at ${address.place}: ${cause}${loginHint(code, address)}`,
  );
}

/** With no password, the server may take the user for an anonymous one, and then denies access by another code. */
function loginHint(code: string, { password, passwordVariable }: Address): string {
  if (code.includes('ACCESS_DENIED') && password === '' && passwordVariable !== undefined)
    return `. ${passwordAdvice(passwordVariable)}`;
  return code === 'ER_ACCESS_DENIED_ERROR' ? '. Check the user name and password.' : '';
}

export function explainLoss(error: unknown, { product, place }: Address): DatabaseError {
  return new ConnectionLoss(`lost the connection to ${product} at ${place} (${messageOf(error)})`);
}

export function explainStatement(error: unknown, address: Address): DatabaseError {
  const errno = Number(field(error, 'errno'));
  if (field(error, 'fatal') === true || CLOSING_ERRNOS.includes(errno)) return explainLoss(error, address);
  const cause = messageOf(error);
  const isRefusal = ROW_STATES.test(String(field(error, 'sqlState'))) || ROW_ERRNOS.includes(errno);
  const advice = STATEMENT_ADVICE[errno];
  const message = `${cause} (in ${address.product} at ${address.place})${advice === undefined ? '' : `. ${advice}`}`;
  return new StatementError(message, errno, isRefusal ? cause : undefined);
}
