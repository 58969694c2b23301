// The requests that settings describe, and what is left of one at another address.

import { HEADER_NAME, PAGE_MARK } from '../../model/values/http-paging.ts';
import { showValue } from '../../model/values/row-error.ts';
import { fileError, type NamedFile } from '../files/file-error.ts';
import { escapePart, fillAddress, fillBody, fillText, likelyType, type PagePlace } from './fill-templates.ts';
import { basicCredentials, type Caller } from './caller.ts';
import { methodOf, type Credentials, type HttpSettings } from './http-settings.ts';

export interface HttpRequest {
  readonly url: URL;
  readonly method: string;
  /** By names in lower case. */
  readonly headers: ReadonlyMap<string, string>;
  readonly body?: string;
  /** It has left the job's origin, and lost headers by that. */
  readonly isStripped?: boolean;
}

const USUAL_HEADERS = [
  ['accept', 'application/json, application/x-ndjson;q=0.9, */*;q=0.5'],
  ['user-agent', 'Millrace'],
] as const;

export function buildRequest(settings: HttpSettings, caller: Caller, place?: PagePlace): HttpRequest {
  const method = methodOf(settings);
  const headers = buildHeaders(settings, caller, place);
  const url = buildUrl(settings, caller, place);
  if (settings.body === undefined) return { url, method, headers };
  const type = headers.get('content-type') ?? likelyType(settings.body);
  return {
    url,
    method,
    headers: headers.set('content-type', type),
    body: fillBody(settings.body, type, caller, place),
  };
}

export function checkedAddress(text: string, caller: Caller): URL {
  const url = webAddress(text);
  if (url === undefined)
    throw fileError(caller, 'is no web address. It must start with http:// or https://, and a host.');
  if (url.username !== '' || url.password !== '') {
    throw fileError(caller, 'has a user name in it. Give that in "user", and the password in "password".');
  }
  return url;
}

export const pair = (name: string, value: string) => `${escapePart(name)}=${escapePart(value)}`;

function buildUrl(settings: HttpSettings, caller: Caller, place: PagePlace | undefined): URL {
  const { query = [], headers = [], paging } = settings;
  const url = checkedAddress(fillAddress(settings.url.trim(), caller, place), caller);
  let pairs = [
    url.search.slice(1).split('&'),
    query.map(({ name, value }) => pair(name, fillText(value, caller, place))),
  ].flat();
  const texts = [settings.url, settings.body, ...[...query, ...headers].map(({ value }) => value)];
  if (paging && place?.text && !texts.some((text) => text?.includes(PAGE_MARK))) {
    const { parameter = paging.by } = paging;
    pairs = [...pairs.filter((one) => !new URLSearchParams(one).has(parameter)), pair(parameter, place.text)];
  }
  url.search = pairs.filter(Boolean).join('&');
  return url;
}

function buildHeaders(settings: HttpSettings, caller: Caller, place: PagePlace | undefined): Map<string, string> {
  const given = (settings.headers ?? []).map(({ name, value }) => [name, fillText(value, caller, place)] as const);
  return checkedHeaders(given, settings, caller);
}

/** With the credentials and the usual headers. */
export function checkedHeaders(
  given: readonly (readonly [name: string, value: string])[],
  settings: Credentials,
  caller: Caller,
): Map<string, string> {
  const headers = new Map<string, string>();
  for (const [name, text] of [...given, ...authorization(settings, caller)]) {
    // A token read from a file often ends in a line break.
    const value = text.trim();
    if (!HEADER_NAME.test(name) || /[^\t\x20-\x7e\x80-\u{10ffff}]/u.test(value)) {
      throw fileError(
        caller,
        `cannot be sent the header ${showValue(name)}: it has a line break or another control character.`,
      );
    }
    const bytes = Buffer.from(value).toString('latin1');
    const before = headers.get(name.toLowerCase());
    headers.set(
      name.toLowerCase(),
      before === undefined ? bytes : `${before}${/^cookie$/i.test(name) ? ';' : ','} ${bytes}`,
    );
  }
  return new Map([...USUAL_HEADERS, ...headers]);
}

function authorization(settings: Credentials, caller: Caller): [string, string][] {
  const { token, user } = settings;
  if (token !== undefined) return [['Authorization', `Bearer ${caller.fill(token).trim()}`]];
  if (user === undefined) return [];
  if (caller.fill(user).includes(':')) throw fileError(caller, 'cannot be sent a user name with a colon in it.');
  return [['Authorization', `Basic ${basicCredentials(settings, caller.fill)}`]];
}

function webAddress(text: string, base?: URL): URL | undefined {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

/**
 * A request sent on to the address that a server gave, which is relative to `base`. Any header or body may hold a key,
 * so none goes to another origin.
 */
export function sentOn(source: NamedFile, request: HttpRequest, address: string, base: URL): HttpRequest {
  const url = webAddress(address, base);
  if (url === undefined) throw fileError(source, 'leads to something that is no http or https address.');
  url.username = url.password = url.hash = '';
  if (url.origin === request.url.origin) return { ...request, url };
  if (request.url.protocol === 'https:' && url.protocol === 'http:') {
    throw fileError(source, `leads from https to ${url.origin}, which is not encrypted, and so is not followed.`);
  }
  if (request.body !== undefined) {
    throw fileError(
      source,
      `leads to ${url.origin}, and a body is not sent to another origin. If it belongs there, make that the "url".`,
    );
  }
  const isStripped = request.isStripped === true || request.headers.size > USUAL_HEADERS.length;
  return { url, method: request.method, headers: new Map(USUAL_HEADERS), isStripped };
}
