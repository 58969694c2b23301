import type { Paging } from '../../model/values/http-paging.ts';
import type { JsonOptions } from '../json/json-reading.ts';

interface NamedText {
  readonly name: string;
  readonly value: string;
}

/** The address, the values, the body and the credentials still have their `${variables}`. */
export interface HttpSettings extends JsonOptions {
  readonly url: string;
  readonly method?: 'GET' | 'POST';
  readonly query?: readonly NamedText[];
  readonly headers?: readonly NamedText[];
  readonly body?: string;
  readonly token?: string;
  readonly user?: string;
  readonly password?: string;
  readonly paging?: Paging;
  /** In seconds. */
  readonly timeout?: number;
  readonly retries?: number;
  /** A POST changes nothing on the server, and so may be sent again after any fault. */
  readonly repeatable?: boolean;
}

export type Credentials = Pick<HttpSettings, 'token' | 'user' | 'password'>;

export function methodOf({ method, body }: HttpSettings): 'GET' | 'POST' {
  return method ?? (body === undefined ? 'GET' : 'POST');
}
