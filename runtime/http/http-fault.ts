// Why one try at a request failed, and whether another could do better.

import { STATUS_CODES } from 'node:http';
import { messageOf } from '../../model/values/error-message.ts';
import { codeOf } from '../run/system-cause.ts';

interface Prospect {
  /** `unheard`: the server has not acted on the request. `passing`: it may have. `lasting`: it would fail again. */
  readonly kind: 'unheard' | 'passing' | 'lasting';
  readonly status?: number;
  /** How long the server asks to wait, in milliseconds. */
  readonly wait?: number;
  /** Whole sentences. */
  readonly advice?: string;
}

/** Its message follows the address, and has no full stop. */
export class HttpFault extends Error {
  constructor(
    message: string,
    readonly prospect: Prospect,
  ) {
    super(message);
  }
}

const BROKEN = ['broke off the connection', 'passing'] as const;
const UNREACHED = ['cannot be reached', 'unheard'] as const;
const NETWORK: Readonly<Record<string, readonly [message: string, kind: Prospect['kind']]>> = {
  ECONNREFUSED: ['refused the connection', 'unheard'],
  ENOTFOUND: ['has a host name that is not known', 'lasting'],
  EAI_AGAIN: ['has a host name that cannot be looked up now', 'unheard'],
  EHOSTUNREACH: UNREACHED,
  ENETUNREACH: UNREACHED,
  UND_ERR_CONNECT_TIMEOUT: ['took no connection in time', 'unheard'],
  ECONNRESET: BROKEN,
  EPIPE: BROKEN,
  UND_ERR_SOCKET: BROKEN,
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: BROKEN,
  ERR_SSL_WRONG_VERSION_NUMBER: ['does not speak TLS. Try http://', 'lasting'],
};

export function networkFault(error: unknown): HttpFault {
  const cause = error instanceof Error && error.cause !== undefined ? error.cause : error;
  const code = codeOf(cause);
  const known = NETWORK[code];
  if (known) return new HttpFault(known[0], { kind: known[1] });
  if (/CERT|UNABLE_TO_/.test(code)) {
    const advice = 'NODE_EXTRA_CA_CERTS names a file of further authorities to trust.';
    return new HttpFault(`has a certificate that is not trusted: ${messageOf(cause)}`, { kind: 'lasting', advice });
  }
  const isLasting = code === '' || /INVALID_ARG|NOT_SUPPORTED|^ERR_SSL/.test(code);
  return new HttpFault(`cannot be read: ${messageOf(cause).trim() || code}`, {
    kind: isLasting ? 'lasting' : 'passing',
  });
}

/** `words` are the start of the response's body. */
export function statusFault({ status, headers }: Response, words: string, isStripped = false): HttpFault {
  const isPassing = status >= 500 && status !== 501 && status !== 505;
  // Some servers say 403 for a rate limit, and show that by Retry-After.
  const isUnheard = [408, 429, 503].includes(status) || (status === 403 && headers.has('retry-after'));
  const access = isStripped
    ? 'The request was led to another origin, where credentials do not follow. If they belong there, make that the "url".'
    : 'Check "token", "user" and "password", or the header that has the key.';
  return new HttpFault(`answered ${status} ${STATUS_CODES[status] ?? ''}`.trim() + (words && ` (${words})`), {
    kind: isUnheard ? 'unheard' : isPassing ? 'passing' : 'lasting',
    status,
    wait: askedWait(headers),
    advice: status === 401 || (status === 403 && !isUnheard) ? access : undefined,
  });
}

/** A date is measured by the server's own clock, where it gives that. */
export function askedWait(headers: Headers): number | undefined {
  const asked = headers.get('retry-after') ?? '';
  if (/^\d+(?:\.\d+)?$/.test(asked)) return Number(asked) * 1000;
  // Every HTTP date is in GMT, though the oldest form does not say so.
  const timeOf = (date: string) => (/^[a-z]{3}/i.test(date) ? Date.parse(`${date.replace(/ GMT$/, '')} GMT`) : NaN);
  const wait = timeOf(asked) - (timeOf(headers.get('date') ?? '') || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
