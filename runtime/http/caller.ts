import type { NamedFile } from '../files/file-error.ts';
import type { Credentials, HttpSettings } from './http-settings.ts';

/** What requests need from their surroundings. Its name is the address, as messages and rejects show it. */
export interface Caller extends NamedFile {
  readonly fill: (template: string) => string;
  /** Hides secrets in a server's words. */
  readonly redact: (text: string) => string;
  readonly stop?: AbortSignal;
}

export function createCaller(
  node: string,
  settings: Credentials & Pick<HttpSettings, 'url'>,
  variables: Pick<Caller, 'fill' | 'redact'>,
): Caller {
  const fill = (template: string) => variables.fill(template);
  // Credentials are hidden even where their variables are not marked secret, and in the form that they are sent in.
  const credentials = [settings.token, settings.password].map((template) => fill(template ?? '').trim());
  const hidden = [basicCredentials(settings, fill), ...credentials].filter((text) => text.length > 3);
  const redact = (text: string) => variables.redact(hidden.reduce((clean, one) => clean.replaceAll(one, '***'), text));
  return { node, name: shownAddress(redact(fill(settings.url))), fill, redact };
}

/** Keys are mostly put in the query. */
export function shownAddress(address: string): string {
  return address.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//');
}

/** Empty without a user. */
export function basicCredentials({ user, password = '' }: Credentials, fill: Caller['fill']): string {
  return user === undefined ? '' : Buffer.from(`${fill(user)}:${fill(password)}`).toString('base64');
}
