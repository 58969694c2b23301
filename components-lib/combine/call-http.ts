import { z } from 'zod';
import { derived, namesOf } from '../../model/column-types.ts';
import type { SettingPath } from '../../model/diagnostic.ts';
import type { Provision } from '../../model/provision.ts';
import { expression, newColumnName } from '../../model/setting-schemas.ts';
import { typeOf } from '../../model/values/column.ts';
import { literal, object, settingsObject } from '../code.ts';
import { defineComponent, IN, OUT, REJECT, type Surroundings } from '../component.ts';
import type { ExpressionRequest } from '../expression.ts';
import { madeColumns } from '../made-columns.ts';
import { reasonName } from '../reject-port.ts';
import { flagOn } from '../settings/flag.ts';
import { checkHeaders, headerName, requestSettings, retrySettings } from '../settings/http-settings.ts';

function pairs(name: z.ZodString, item: string) {
  const value = expression.describe('An expression. Null is not sent.');
  return z.array(z.strictObject({ name, value }).meta({ title: item })).optional();
}

const fieldName = z.string().min(1).describe('As the service calls it.');

const WITH_CONTENT = ['POST', 'PUT', 'PATCH', 'DELETE'] as const;

const settings = z.strictObject({
  url: expression.meta({ title: 'URL', description: 'An expression: context.base + "/orders/" + row.id' }),
  method: z
    .enum(['GET', ...WITH_CONTENT])
    .default('GET')
    .meta({ title: 'Method', description: 'Previews, comparisons and tests send only a GET.' }),
  query: pairs(fieldName, 'Parameter').meta({
    title: 'Query',
    description:
      'Parameters that are escaped and added to the address. Each value is an expression, and null is not sent.',
    more: 'Request',
  }),
  headers: pairs(headerName, 'Header').meta({
    title: 'Headers',
    description: 'They are never sent to another origin. Each value is an expression, and null is not sent.',
    more: 'Request',
  }),
  body: expression.optional().meta({
    title: 'Body',
    description: 'An expression, whose text is sent as it is.',
    when: { method: WITH_CONTENT, form: 'unset' },
  }),
  form: pairs(fieldName, 'Field').meta({
    title: 'Form',
    description:
      'Fields that are escaped and sent in place of a body. Each value is an expression, and null is not sent.',
    more: 'Request',
    when: { method: WITH_CONTENT, body: 'unset' },
  }),
  token: requestSettings.token,
  user: requestSettings.user,
  password: requestSettings.password,
  statusColumn: newColumnName
    .default('status')
    .meta({ title: 'Status column', description: 'It is added to each row.', more: 'Answer' }),
  responseColumn: newColumnName.default('response').meta({
    title: 'Response column',
    description: "It is added too, with the text of the answer's body.",
    more: 'Answer',
  }),
  followRedirects: flagOn('Follow redirects', 'Otherwise a redirect is an answer that has failed.', { more: 'Answer' }),
  ...retrySettings,
  repeatable: retrySettings.repeatable.meta({
    title: 'Safe to repeat',
    description: 'Sending it twice does no harm, so it is sent again after any fault, as a GET is.',
    default: false,
    when: { method: WITH_CONTENT },
  }),
});

type Settings = z.infer<typeof settings>;

const LISTS = ['query', 'headers', 'form'] as const;

export const callHttp = defineComponent({
  name: 'call-http',
  title: 'HTTP call',
  family: 'read',
  description: 'Sends a request, once or for each row, and gives the status and the text of the answer.',
  aliases: ['tRESTClient', 'tREST', 'tHttpRequest', 'Webhook', 'POST', 'API'],
  icon: 'send',
  settings,
  initial: { url: '' },
  inputs: [{ ...IN, optional: true }],
  outputs: [{ ...OUT, optional: true }, { ...REJECT, name: 'failed' }, REJECT],
  summary: ({ method, url }) => `${method} ${url.replace(/https?:\/\/|\?[^"'`]*/gi, '')}`,

  resolve(given, surroundings) {
    const { method, token, user, password, followRedirects, timeout, retries, repeatable } = given;
    const [link] = surroundings.inputs('in');
    const arriving = link?.columns ?? [];
    checkCall(given, surroundings);
    const rows = link ? [{ name: 'row', columns: arriving }] : [];
    const expressionAt = surroundings.compile(expressionsOf(given).map((one) => ({ ...one, rows })));
    const answered = madeColumns(surroundings, arriving, [
      [derived(given.statusColumn, 'int'), ['statusColumn']],
      [derived(given.responseColumn, 'string'), ['responseColumn']],
    ]);
    if (expressionAt === undefined) return undefined;
    const reason = reasonName(surroundings.node, arriving, 'error');
    const provision: Provision = link ? { kind: 'kept', link: link.name } : { kind: 'read' };
    const columns = [...arriving, ...answered];

    return {
      shape: link ? 'chaining' : 'source',
      sequential: true,
      unpreviewed: method === 'GET' ? undefined : `sends a ${method} only in a real run, so there are no answers here`,
      outputs: { out: columns, failed: columns, reject: [...arriving, derived(reason, 'string')] },
      requires: link ? [{ kind: 'arrival-order', link: link.name, because: 'sends one request after another' }] : [],
      provides: { out: provision, failed: provision, reject: provision },
      emit(emitter) {
        const calls = emitter.name();
        const input = link && emitter.input(link.name);
        const local = emitter.locals();
        const row = input?.row ?? local('row');
        const passOn = (port: string, names: readonly string[]) => {
          const { handler } = emitter.output(port);
          const added = names.map((name) => [name, local('value')] as const);
          const parameters = [row, ...added.map(([, parameter]) => parameter)].join(', ');
          return handler && `(${parameters}) => ${handler}({ ...${row}, ${object(added).slice(1)})`;
        };
        const call = callCode(given, (path) => emitter.expression(expressionAt(path), new Map([['row', row]])));
        const own = settingsObject(
          {
            node: emitter.node,
            callFor: `(${input?.row ?? ''}) => (${call})`,
            onSuccess: passOn('out', namesOf(answered)),
            onFailure: passOn('failed', namesOf(answered)),
            onReject: passOn('reject', [reason]),
          },
          { method, token, user, password, followRedirects, timeout, retries, repeatable },
        );
        return {
          comment: input ? `send a ${method} for each row` : `send a ${method}`,
          setup: `const ${calls} = ${emitter.use('httpCalls')}<${input?.type ?? 'object'}>(subjob, ${own});`,
          drive: input ? `await ${calls}.each(stage, ${input.source()});` : `await ${calls}.once(stage, {});`,
        };
      },
    };
  },
});

function checkCall(given: Settings, surroundings: Surroundings): void {
  checkHeaders(given, surroundings);
  const [content, second] = (['body', 'form'] as const).filter((setting) => given[setting] !== undefined);
  if (second !== undefined) surroundings.fault([second], 'is given beside a body. Keep one of them.');
  if (content !== undefined && given.method === 'GET')
    surroundings.fault([content], 'cannot be sent with GET. Choose another "method".');
}

function expressionsOf(given: Settings): Omit<ExpressionRequest, 'rows'>[] {
  const use = { kind: 'column', type: typeOf({ type: 'string' }) } as const;
  return [
    { source: given.url, path: ['url'], use },
    ...(given.body === undefined ? [] : [{ source: given.body, path: ['body'], use }]),
    ...LISTS.flatMap(
      (list) => given[list]?.map(({ value }, at) => ({ source: value, path: [list, at, 'value'], use })) ?? [],
    ),
  ];
}

function callCode(given: Settings, codeAt: (path: SettingPath) => string): string {
  const listCode = (list: (typeof LISTS)[number]) => {
    const items = given[list]?.map(({ name }, at) => `[${literal(name)}, ${codeAt([list, at, 'value'])}]`);
    return [list, items && `[${items.join(', ')}]`] as const;
  };
  return object([['url', codeAt(['url'])], ...LISTS.map(listCode), ['body', given.body && codeAt(['body'])]]);
}
