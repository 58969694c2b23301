import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import { PAGE_MARK } from '../../model/values/http-paging.ts';
import { call, settingsObject } from '../code.ts';
import { defineComponent, OUT, REJECT, type Surroundings } from '../component.ts';
import { encoding, spellingSettings } from '../settings/file-settings.ts';
import { checkHeaders, paging, requestSettings, retrySettings } from '../settings/http-settings.ts';
import { checkColumnPaths, jsonSettings } from '../settings/json-settings.ts';
import { checkReaderColumns, REJECT_COLUMNS, sortedBySetting, takeReaderRows } from './reader-columns.ts';

const settings = z.strictObject({
  url: marked({ role: 'url' }).meta({
    title: 'URL',
    description: 'A ${variable} at its start is the base address. Any other is escaped.',
  }),
  ...requestSettings,
  ...jsonSettings,
  paging,
  ...retrySettings,
  encoding,
  ...spellingSettings,
  sortedBy: sortedBySetting,
});

type Settings = z.infer<typeof settings>;

const shown = (url: string) => url.replace(/^https?:\/\/|\?.*/gis, '');

export const readHttp = defineComponent({
  name: 'read-http',
  title: 'HTTP request',
  family: 'read',
  description: 'Reads the records of a REST service or a web address, page by page.',
  aliases: ['tRESTClient', 'tREST', 'tHTTPClient', 'tHttpRequest', 'Hierarchical Data', 'API'],
  icon: 'globe',
  settings,
  initial: { url: '', columns: [] },
  inputs: [],
  outputs: [OUT, REJECT],
  summary: ({ url }) => shown(url),

  resolve(given, surroundings) {
    const { columns, sortedBy, ...options } = given;
    checkRequest(given, surroundings);
    checkPaging(given, surroundings);
    checkReaderColumns(surroundings, columns, sortedBy);
    checkColumnPaths(surroundings, columns, given.records);
    return {
      shape: 'source',
      sequential: true,
      outputs: { out: columns, reject: REJECT_COLUMNS },
      provides: { out: { kind: 'read', order: sortedBy }, reject: { kind: 'read' } },
      emit(emitter) {
        const reader = emitter.name();
        const out = emitter.output('out');
        // The runtime fills the variables in, since each place has its own escapes.
        const own = settingsObject({ node: emitter.node, columns: out.columns() }, options);
        const onRow = takeReaderRows(emitter, reader, sortedBy);
        return {
          comment: `read ${shown(given.url)}`,
          setup: `const ${reader} = ${emitter.use('httpReader')}<${out.type}>(subjob, ${own});`,
          drive: `await ${call(`${reader}.each`, 'stage', onRow, emitter.output('reject').handler)};`,
        };
      },
    };
  },
});

function checkRequest(given: Settings, surroundings: Surroundings): void {
  const { url, method, body } = given;
  const fault = (setting: keyof Settings, message: string) => surroundings.fault([setting], message);
  if (!/^\s*(?:https?:\/\/|\$\{)/i.test(url)) fault('url', 'must start with http:// or https://, or with a variable.');
  if (/^[^/?#]*\/\/[^/?#]*@/.test(url))
    fault('url', 'has a user name in it. Give that in "user", and the password in "password".');
  if (method === 'GET' && body !== undefined) fault('body', 'cannot be sent with GET. Make "method" POST.');
  checkHeaders(given, surroundings);
}

function checkPaging(
  { paging: given, url, body, query = [], headers = [] }: Settings,
  surroundings: Surroundings,
): void {
  const isMarked = [url, body, ...[...query, ...headers].map(({ value }) => value)].some((text) =>
    text?.includes(PAGE_MARK),
  );
  const isCounted = given?.by === 'page' || given?.by === 'offset';
  const isPlaced = isCounted || given?.by === 'cursor';
  if (isMarked && !isPlaced)
    surroundings.fault(['paging'], `must go by cursor, page or offset, since the request has ${PAGE_MARK}.`);
  if (given === undefined) return;
  const fault = (setting: keyof typeof given, message: string) => surroundings.fault(['paging', setting], message);
  const needsNext = given.by === 'next-url' || given.by === 'cursor';
  if (needsNext && given.next === undefined)
    fault('next', `must say where the response has the next ${given.by === 'cursor' ? 'cursor' : 'address'}.`);
  const uses = [
    ['next', needsNext],
    ['first', isCounted],
    ['parameter', isPlaced],
  ] as const;
  for (const [setting, isUsed] of uses)
    if (!isUsed && given[setting] !== undefined) fault(setting, `has no use in paging by ${given.by}.`);
  if (isMarked && given.parameter !== undefined) fault('parameter', `has no use, since the request has ${PAGE_MARK}.`);
  const [, second] = (['more', 'total', 'pageCount'] as const).filter((setting) => given[setting] !== undefined);
  if (second !== undefined)
    fault(second, 'is a second way to tell the last page. Keep one of "more", "total" and "pageCount".');
}
