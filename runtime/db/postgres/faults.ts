// Puts the errors of PostgreSQL and of the network into words.

import { messageOf } from '../../../model/values/error-message.ts';
import { DatabaseError } from '../database-error.ts';
import { NETWORK_ADVICE } from '../network-advice.ts';
import type { Address } from './address.ts';

/** The server turned a statement down. The transaction can go on from a savepoint. */
export class StatementError extends DatabaseError {
  constructor(
    message: string,
    /** Its SQLSTATE, which unlike its words is the same in every language. */
    readonly state: string,
    /** The server's own words, if the fault lies with a row's values, so that other rows can still be written. */
    readonly refusal: string | undefined,
  ) {
    super(message);
  }
}

export const LOCK_NOT_AVAILABLE = '55P03';

/** Bad data, broken constraints, a view's check, a trigger's RAISE or ASSERT, and a value too large for an index. */
const ROW_STATES = /^(?:22|23|44|P000|54000)/;
/** A row-level security policy shares its state with a missing privilege, so the server's function tells them apart. */
const POLICY_ROUTINE = 'ExecWithCheckOptions';
/** Their detail only repeats the whole row, with columns that the job never saw. */
const FAILING_ROW_STATES = ['23502', '23514'];
/** The server says these as it closes the connection: a broken protocol, a shutdown or a kill, and idle too long. */
const CLOSING_STATES = /^(?:0800|57P|25P0[34])/;

const CHECK_AUTHORITY = "the server's certificate is not from a trusted authority. Give its file in sslrootcert.";
const ADVICE: Readonly<Record<string, string>> = {
  ...NETWORK_ADVICE,
  ENOENT: 'the folder has no socket for that port. Check that the server is running.',
  DEPTH_ZERO_SELF_SIGNED_CERT: CHECK_AUTHORITY,
  SELF_SIGNED_CERT_IN_CHAIN: CHECK_AUTHORITY,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: CHECK_AUTHORITY,
  ERR_OSSL_BAD_DECRYPT: 'the key in sslkey is encrypted. Give its password in sslpassword.',
};

export function fieldOf(error: unknown, name: 'code' | 'severity' | 'detail' | 'hint' | 'routine'): string {
  const value: unknown = typeof error === 'object' && error !== null ? Reflect.get(error, name) : undefined;
  return typeof value === 'string' ? value : '';
}

export function explainConnecting(error: unknown, { place }: Address): DatabaseError {
  const code = messageOf(error) === 'timeout expired' ? 'ETIMEDOUT' : fieldOf(error, 'code');
  const cause = ADVICE[code] ?? (messageOf(error) || code);
  const hint = code === '28P01' ? '. Check the user name and password.' : '';
  return new DatabaseError(`cannot connect to PostgreSQL at ${place}: ${cause}${hint}`);
}

export function explainLoss(error: unknown, { place }: Address): DatabaseError {
  return new DatabaseError(`lost the connection to PostgreSQL at ${place} (${messageOf(error)})`);
}

export function explainStatement(error: unknown, address: Address): DatabaseError {
  const state = fieldOf(error, 'code');
  if (['', 'FATAL', 'PANIC'].includes(fieldOf(error, 'severity')) || CLOSING_STATES.test(state)) {
    return explainLoss(error, address);
  }
  const detail = FAILING_ROW_STATES.includes(state) ? '' : fieldOf(error, 'detail');
  const cause = sentences(messageOf(error), detail);
  const isRefusal = ROW_STATES.test(state) || fieldOf(error, 'routine') === POLICY_ROUTINE;
  const hint = state === LOCK_NOT_AVAILABLE ? 'Another transaction holds a lock that it needs' : fieldOf(error, 'hint');
  const message = `${sentences(cause, hint)} (in PostgreSQL at ${address.place})`;
  return new StatementError(message, state, isRefusal ? cause : undefined);
}

function sentences(...texts: string[]): string {
  const present = texts.filter(Boolean);
  return present.map((text) => text.replace(/\.$/, '').replaceAll('\n', ' ')).join('. ');
}
