// tRESTClient.

import { call, literal, member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { HEADER_NAME } from '../../../../model/values/http-paging.ts';
import { namesCredential } from '../../control/secrets.ts';
import { blankOf } from '../../java/column-values.ts';
import { textOrNull } from '../../java/conversions.ts';
import { binary } from '../../java/typescript.ts';
import { computed, text, type JavaValue } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { reasonColumn, warnOf } from '../bad-rows.ts';
import { inputAsRow } from '../columns.ts';
import { mapColumn, mapNode } from '../reshape.ts';
import { countSetting } from '../setting-values.ts';
import { concealedCredential, concealedUrl, secretFor } from './credentials.ts';
import { readsDocument } from './documents.ts';

interface Pair {
  readonly name: string;
  readonly value: string;
}

/** A file may have an item's name or its value. */
const MEDIA_TYPES: Readonly<Record<string, string | undefined>> = {
  XML: 'application/xml',
  JSON: 'application/json',
  FORM: 'application/x-www-form-urlencoded',
  MULTIPART: 'multipart/mixed',
  ANY: '*/*',
};
const FORM = 'application/x-www-form-urlencoded';
const LONGEST_TIMEOUT = 300;

export function tRESTClient(step: Step): void {
  const { settings } = step;
  settings.ignore(
    'LOG_MESSAGES',
    'ENABLE_WEBCLIENT_OPERATION_REPORTING',
    'DISABLE_CHUNKED_ENCODING',
    'CHECK_SERVER_IDENTITY',
  );
  // These only shape a Document.
  settings.ignore('WRAP_JSON_RESPONSE', 'UNWRAP_JSON_REQUEST', 'CONVERT_TYPES_TO_STRINGS');
  settings.ignore('REDIRECT_NON_SAME_HOST');
  const taken = new Set(step.inputs.flatMap(({ columns }) => namesOf(columns)));
  const [status, response] = [freeName('status', taken), freeName('response', taken)];
  const seconds = countSetting(step, 'RECEIVE_TIMEOUT', '60');
  const node = {
    component: 'call-http',
    ...requestOf(step),
    ...(status !== 'status' && { statusColumn: status }),
    ...(response !== 'response' && { responseColumn: response }),
    ...(!settings.flag('FOLLOW_REDIRECTS') && { followRedirects: false }),
    ...(seconds !== 60 && {
      timeout: typeof seconds === 'number' && seconds > 0 ? Math.min(seconds, LONGEST_TIMEOUT) : LONGEST_TIMEOUT,
    }),
    retries: 0,
  };
  const answers = step.inputs.length > 0 ? step.from().into(node) : step.add(node);
  const failures = answers.port('failed');
  const isDocument = settings.flag('CONVERT_RESPONSE_TO_DOM', true) && mediaType(step, 'ACCEPT_TYPE') !== '*/*';
  const answer = computed(member(answers.link, response), 'String');
  giveAs(step, answers, 'RESPONSE', {
    statusCode: computed(member(answers.link, status), 'Integer'),
    ...(isDocument ? { body: shownDocument(step, answer), string: text('') } : { string: answer }),
  });
  const [code, words] = [member(failures.link, status), member(failures.link, response)];
  giveAs(step, failures, 'FAULT', {
    errorCode: computed(code, 'Integer'),
    errorMessage: computed(`${words}.trim() === "" ? "HTTP " + ${code} : ${words}`, 'String'),
  });
  if (!settings.flag('DIE_ON_ERROR', true))
    warnOf(answers.port('reject'), 'unanswered', reasonColumn(answers, [...taken]));
}

function giveAs(
  step: Step,
  rows: Tail,
  connector: string,
  values: Readonly<Record<string, JavaValue | undefined>>,
): void {
  const flows = step.outputs(connector);
  const columns = flows[0]?.columns.map((column) => mapColumn(column, values[column.name] ?? blankOf(column)));
  if (columns) rows.into(mapNode(columns), connector.toLowerCase()).give(flows);
}

/** No column holds a Document. Where one is only printed, the answer's text stands for it. */
function shownDocument(step: Step, answer: JavaValue): JavaValue | undefined {
  const uses = step.outputs('RESPONSE').map((flow) => readsDocument(step.conversion, flow));
  if (uses.includes('reads'))
    throw new Unconvertible(
      'It gives its answer as a Document. In Talend, turn off "Convert Response To DOM Document" and read `string`.',
    );
  if (!uses.includes('prints')) return undefined;
  step.note('Its answer is printed as it came, and not as XML.');
  return answer;
}

function mediaType({ settings }: Step, name: string): string {
  const given = settings.raw(name, 'XML');
  return MEDIA_TYPES[given] ?? given;
}

function requestOf(step: Step): object {
  const method = step.settings.raw('METHOD', 'GET');
  const [accept, contentType] = [mediaType(step, 'ACCEPT_TYPE'), mediaType(step, 'CONTENT_TYPE')];
  if (!/^(GET|POST|PUT|PATCH|DELETE)$/.test(method)) throw new Unconvertible(`Its method, ${method}, cannot be sent.`);
  if (accept.startsWith('multipart')) throw new Unconvertible('It takes an answer in several parts.');
  const hasContent = method !== 'GET' && method !== 'DELETE';
  const isForm = hasContent && contentType === FORM;
  const { headers: access = [], ...credentials } = accessOf(step);
  const own = pairsOf(step, 'HEADERS');
  const odd = own.find(
    ({ name }) => !HEADER_NAME.test(name) || /^(host|transfer-encoding|expect|upgrade)$/i.test(name),
  );
  if (odd) throw new Unconvertible(`It sets the header \`${odd.name}\`, which a request cannot.`);
  const usual = [
    { name: 'Accept', value: literal(accept) },
    ...(hasContent ? [{ name: 'Content-Type', value: literal(contentType) }] : []),
  ];
  const headers = [
    ...usual.filter(({ name }) => !own.some((header) => header.name.toLowerCase() === name.toLowerCase())),
    ...own.filter(({ name }) => !/^(content-length|connection|keep-alive)$/i.test(name)),
    ...access,
  ];
  if (step.settings.flag('NEED_AUTH') && own.some(({ name }) => /^authorization$/i.test(name)))
    throw new Unconvertible('It has both authentication and an Authorization header. Keep one.');
  const query = pairsOf(step, 'QUERY');
  const body = step.inputs[0]?.columns.find(({ name, type }) => name === 'string' && type === 'String');
  return {
    ...(method !== 'GET' && { method }),
    url: urlOf(step),
    ...(query.length > 0 && { [isForm ? 'form' : 'query']: query }),
    headers,
    ...(body && method !== 'GET' && !isForm && { body: member('row', body.name) }),
    ...credentials,
  };
}

function textOf(step: Step, source: string): JavaValue {
  return source.trim() === '' ? text('') : textOrNull(step.java(source, inputAsRow(step)));
}

function urlOf(step: Step): string {
  const [url, path] = [
    concealedUrl(step, textOf(step, step.settings.raw('URL'))),
    concealedUrl(step, textOf(step, step.settings.raw('PATH'))),
  ];
  if (path.constant === '') return url.code;
  const isPlain =
    typeof url.constant === 'string' &&
    typeof path.constant === 'string' &&
    /^[\w/.-]+$/.test(path.constant) &&
    !/[?#]/.test(url.constant);
  if (!isPlain) return call('Talend.withPath', url.code, path.code);
  return literal(`${url.constant.replace(/\/$/, '')}/${path.constant.replace(/^\//, '')}`);
}

function pairsOf(step: Step, table: string): Pair[] {
  return step.settings.table(table).flatMap(({ NAME = '', VALUE = '' }) => {
    const [name, value] = [step.constant(NAME), textOf(step, VALUE)];
    return name === ''
      ? []
      : [{ name, value: (namesCredential(name) ? concealedCredential(step, name, value) : value).code }];
  });
}

function accessOf(step: Step): { headers?: Pair[]; user?: string; password?: string } {
  const { settings } = step;
  if (!/^(true|false)$/.test(settings.raw('NEED_AUTH', 'false')))
    throw new Unconvertible('Whether it authenticates is computed as the job runs.');
  if (!settings.flag('NEED_AUTH')) return {};
  const type = settings.raw('AUTH_TYPE', 'BASIC').replace(/^SECURITY_/, '');
  if (type === 'OAUTH2_BEARER') {
    const token = concealedCredential(step, 'token', textOf(step, settings.raw('AUTH_BEARER_TOKEN')));
    return { headers: [{ name: 'Authorization', value: binary('"Bearer "', '+', token.code) }] };
  }
  if (type !== 'BASIC')
    throw new Unconvertible(`It authenticates by ${type}. Only basic authentication and tokens can be sent.`);
  const source = settings.raw('AUTH_PASSWORD');
  const password = /^context\.\w+$/.test(source.trim()) ? step.template(source) : `\${${secretFor(step, 'password')}}`;
  return { user: step.template(settings.raw('AUTH_USERNAME'), 'user'), password };
}
