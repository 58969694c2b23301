// The settings of a request, and of its paging.

import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import { HEADER_NAME, headerNamed, PAGING_KINDS } from '../../model/values/http-paging.ts';
import { NO_PATH, parsePath } from '../../model/values/json-path.ts';
import type { Surroundings } from '../component.ts';
import { flag } from './flag.ts';
import { usesVariable } from './written-settings.ts';

const text = marked({ role: 'text' });
const value = marked({ role: 'text' }, z.string()).describe('Text, which may hold `${variable}`.');
export const headerName = z
  .string()
  .regex(HEADER_NAME, 'must be the name of a header, with no space or colon')
  .describe('Such as Accept.');

export const requestSettings = {
  method: z.enum(['GET', 'POST']).optional().meta({
    title: 'Method',
    description: 'Unless set: POST with a body, and GET without.',
    more: 'Request',
    unset: 'auto',
  }),
  query: z
    .array(
      z
        .strictObject({ name: z.string().min(1).describe('As the service calls it.'), value })
        .meta({ title: 'Parameter' }),
    )
    .optional()
    .meta({
      title: 'Query',
      description: 'Parameters that are escaped and added to the address. Values may hold ${variable}.',
      more: 'Request',
    }),
  headers: z
    .array(z.strictObject({ name: headerName, value }))
    .optional()
    .meta({
      title: 'Headers',
      description: 'Values may hold ${variable}. They are never sent to another origin.',
      more: 'Request',
    }),
  body: text.optional().meta({
    title: 'Body',
    description: 'A ${variable} in it is escaped for JSON, a form or XML, whichever it is.',
    more: 'Request',
    editor: 'code-lines',
  }),
  token: text.optional().meta({
    title: 'Bearer token',
    description: 'A secret variable, as in ${token}.',
    more: 'Authentication',
    when: { user: 'unset' },
  }),
  user: text.optional().meta({
    title: 'User',
    description: 'For basic authentication.',
    more: 'Authentication',
    when: { token: 'unset' },
  }),
  password: text.optional().meta({
    title: 'Password',
    description: 'A secret variable, as in ${password}.',
    more: 'Authentication',
    when: { token: 'unset' },
  }),
};

const inResponse = (title: string, description: string) =>
  z
    .string()
    .min(1)
    .refine(
      (one) => (/^header:/i.test(one) ? headerNamed(one) : parsePath(one)) !== undefined,
      `${NO_PATH}, or header:NAME`,
    )
    .optional()
    .meta({ title, description: `${description}: a path in the response, or header:NAME.` });

export const paging = z
  .strictObject({
    by: z.enum(PAGING_KINDS).meta({ title: 'By', description: 'What leads to the next page.' }),
    next: inResponse('Next', 'The next address or cursor').meta({ when: { by: ['next-url', 'cursor'] } }),
    parameter: z
      .string()
      .min(1)
      .optional()
      .meta({
        title: 'Parameter',
        description:
          'The query parameter for the cursor, page or offset. It has that name, unless set or {{page}} is used.',
        when: { by: ['cursor', 'page', 'offset'] },
      }),
    first: z
      .int()
      .min(0)
      .optional()
      .meta({
        title: 'First page or offset',
        description: 'Unless set: page 1, or offset 0.',
        when: { by: ['page', 'offset'] },
      }),
    more: inResponse('More pages', 'Whether more pages follow').meta({ when: { total: 'unset', pageCount: 'unset' } }),
    total: inResponse('Total', 'How many records there are in all').meta({
      when: { more: 'unset', pageCount: 'unset' },
    }),
    pageCount: inResponse('Page count', 'How many pages there are').meta({ when: { more: 'unset', total: 'unset' } }),
    maxPages: z
      .int()
      .min(1)
      .max(1_000_000)
      .optional()
      .meta({ title: 'Most pages', description: 'The job fails if there are more.', default: 100_000 }),
  })
  .optional()
  .meta({ title: 'Paging', description: 'Without it, one response is read.' });

export const retrySettings = {
  timeout: z.number().min(0.01).max(300).optional().meta({
    title: 'Timeout',
    description: 'The seconds to wait for an answer, and then for each further piece of it.',
    default: 60,
    more: 'Retries',
  }),
  retries: z.int().min(0).max(100).optional().meta({
    title: 'Retries',
    description: 'How often a request is sent again after 408, 429, 5xx, a timeout or a network fault.',
    default: 5,
    more: 'Retries',
  }),
  repeatable: flag(
    'POST only reads',
    'The POST changes nothing on the server, so it may be sent again after any fault, and by previews.',
    { more: 'Retries' },
  ),
};

/** The connection's own, which a request cannot set. */
const OWN_HEADERS = /^(?:host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/i;

interface Headed {
  readonly token?: string;
  readonly user?: string;
  readonly password?: string;
  readonly headers?: readonly { readonly name: string }[];
}

/** Credentials are headers too. */
export function checkHeaders(given: Headed, surroundings: Surroundings): void {
  const { token, user, password, headers = [] } = given;
  const fault = (setting: keyof Headed, message: string) => surroundings.fault([setting], message);
  if (token !== undefined && user !== undefined)
    fault('token', 'cannot be sent together with "user". Keep one of them.');
  if (password !== undefined && user === undefined) fault('password', 'needs a "user".');
  for (const setting of ['token', 'password'] as const) {
    if (given[setting] === undefined || usesVariable(given[setting])) continue;
    fault(setting, `must not be written in the job. Add a secret context variable, and put \${${setting}} here.`);
  }
  for (const [at, { name }] of headers.entries()) {
    const path = ['headers', at, 'name'];
    if (OWN_HEADERS.test(name)) surroundings.fault(path, 'is a header that the connection sets by itself.');
    if (/^authorization$/i.test(name) && (token ?? user) !== undefined)
      surroundings.fault(path, 'is set by "token" or "user" already.');
  }
}
