// Which values of a Talend job are passwords, and the variables that stand for them.

import { member } from '../../../components-lib/code.ts';
import type { Conversion } from '../conversion.ts';
import { addVariable } from '../draft.ts';
import type { TalendJob } from '../item/process.ts';
import { computed, type JavaValue } from '../java/values.ts';
import { mentions } from '../names.ts';

const TELLING =
  /pass(word|wd|phrase)|pwd|secret|(api|access|private)_?key|credential|mot_?de_?passe|contrasen|kennwort|passwort|(^|_)(pass|pw|psw|mdp|senha|token)(_|$)|(db|ftp|mail)pass$|token$/;
const ABOUT_ONE = /_(url|uri|endpoint|path|file|filename|dir|folder|type|name|column|table|length)$/;
const HOLDS_ONE =
  /^["']?enc:|\b(password|pwd|token|secret|api_?key)=[^\s&;"']|:\/\/[^\s/:@]+:[^\s/@]+@|^["']?(Bearer|Basic) [\w+/=.-]{12,}["']?$/i;

/** Declares a secret with no value, and gives its name, which is `wanted` unless that is taken. */
export function secretVariable({ draft }: Conversion, wanted: string, description?: string): string {
  return addVariable(draft, wanted, { type: 'string', secret: true, ...(description && { description }) });
}

/** A secret variable in place of fixed text that is a password. */
export function concealed(conversion: Conversion, name: string, value: JavaValue, isKnownSecret = false): JavaValue {
  const { constant } = value;
  if (typeof constant !== 'string' || constant === '') return value;
  if (!isKnownSecret && !isSecret(conversion.source, name, [constant])) return value;
  return computed(member('context', secretVariable(conversion, `${name}_given`)), value.type);
}

/** Shared contexts bring passwords into jobs that never use them. With an empty value, a run need not give those. */
export function excuseUnreadSecrets({ draft }: Conversion): void {
  const nodes = [...draft.nodes.values()].map(({ node }) => node);
  for (const [name, variable] of draft.context)
    if (variable.secret && !mentions([nodes, draft.triggers], name))
      draft.context.set(name, { ...variable, value: '' });
}

/** By its name, by how its value looks, or since a password setting reads it. */
export function isSecret(job: TalendJob, name: string, values: readonly string[]): boolean {
  return (
    isTelling(name) ||
    values.some((value) => HOLDS_ONE.test(value)) ||
    passwordSettings(job).some((code) => reads(code, name))
  );
}

function isTelling(name: string): boolean {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .replace(/[^a-z]+/gi, '_')
    .replace(/_$/, '')
    .toLowerCase();
  return TELLING.test(words) && !ABOUT_ONE.test(words);
}

/** For a header of a request, or a parameter of its query. */
export function namesCredential(name: string): boolean {
  return isTelling(name) || /(^|[-_])(auth|authorization|cookie|key|appid|sig|signature)$/i.test(name);
}

const reads = (code: string, name: string) => mentions(code, `context.${name}`) || code.includes(`("${name}")`);

function passwordSettings({ nodes }: TalendJob): string[] {
  const settings = nodes.flatMap(({ parameters }) => [...parameters]);
  const pairs = settings.flatMap(([name, { rows }]) => (name === 'HEADERS' || name === 'QUERY' ? rows : []));
  return [
    ...settings.filter(([name, { field }]) => field === 'PASSWORD' || isTelling(name)).map(([, { value }]) => value),
    ...pairs.filter(({ NAME = '' }) => namesCredential(NAME.replaceAll('"', ''))).map(({ VALUE = '' }) => VALUE),
  ];
}
