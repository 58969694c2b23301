// Takes passwords and tokens out of text that is kept for people to read. It errs towards hiding.

import { contextVariablesOf } from '../control/contexts.ts';
import type { Conversion } from '../conversion.ts';
import type { TalendJob } from '../item/process.ts';
import { wholeWord } from '../names.ts';

export type Mask = (text: string) => string;

const HIDDEN = '***';

const WORDS =
  'pass_?(?:word|wd|phrase|wort)|pwd|secret|token|credential|authorization|cookie|signature|kennwort|contrase[nñ]a|' +
  'mot[_ ]?de[_ ]?passe|(?:api|access|account|private|subscription|auth|app|consumer|encryption)[_-]?key|' +
  '(?:db|ftp|mail|proxy)pass(?![a-z])|(?<![a-z])(?:pass|pw|psw|mdp|senha|sig|appid)(?![a-z])';

const TELLING = new RegExp(WORDS, 'i');
const NAME = String.raw`(?:${WORDS})[\w-]{0,40}`;

/** The inside of a Java literal. */
const TEXT = String.raw`(?:[^"\\\n]|\\.)+`;
const VARIABLE = String.raw`\b(?:context|globalMap|Var|input_row|row\d+)\.`;
const REFERENCE = String.raw`${VARIABLE}|[\w.]+\(|(?:null|true|false|new)[\s;,)]`;

/** In each, the first group is what leads up to a secret, and the rest of the match is the secret. */
const PLACES = [
  String.raw`(:\/\/[^\s/:@"]*:)[^\s"]+(?=@)`,
  String.raw`(:\/\/[^\n]{0,80}?:"\s*\+\s*")${TEXT}(?="\s*\+\s*"@)`,
  String.raw`(jdbc:oracle:\w+:\w+\/|\bsqlplus\s+(?:-\w+\s+)*\w+\/)[^\s@"]+`,
  String.raw`(\b(?:Bearer|Basic)\s+(?:"\s*\+\s*")?)(?![a-z]{1,14}(?:[\s,]|\.?$))[\w+/=.~-]{6,}`,
  String.raw`([?&;](?:[\w-]{0,40}${NAME}|key|auth|code)=(?:"\s*\+\s*")?)[^\s&;"'\\]+`,
  String.raw`(${NAME}\\"\s*[:=]\s*\\")(?:[^"\\\n]|\\[^"])+`,
  String.raw`(${NAME}\s*[:=]\s*'?"\s*\+\s*")${TEXT}`,
  String.raw`(${NAME}(?:"\s*[:,]|\s*(?:==?|:|\(|\.equals\())\s*")(?!\s*[+,;)])${TEXT}(?=")`,
  String.raw`((?:${NAME}'?\s*[:=]?|IDENTIFIED\s+(?:WITH\s+\w+\s+)?BY)\s*')(?!\s*[",:)])[^'\n]+(?=')`,
  String.raw`(<[\w:]{0,40}${NAME}(?:\s[^<>]*)?>)[^<"]+`,
  String.raw`(${NAME} ?[:=] ?)(?!${REFERENCE})[^\s"'\\&;,()?=<>*][^\s"'\\&;]*`,
  String.raw`((?:getConnection|PasswordAuthentication|PasswordCredentials|\.login)\s*\([^;]{0,400}?,\s*")${TEXT}(?="\s*(?:\)|\.toCharArray))`,
  String.raw`(\s(?:-u|--user)\s+['\\"]*[^\s:]+:|\s--?${NAME}\s+|\b(?:mysql\w*|sshpass)\b[^\n]{0,200}?\s-p ?|\b(?:sqlcmd|bcp)\b[^\n]{0,200}?\s-P ?)[^\s"]+`,
  String.raw`(hooks\.slack\.com\/services\/|\/webhookb?2?s?\/|api\.telegram\.org\/bot)[^\s"]+`,
  String.raw`()(?:\benc:[\w.]+:[\w+/=]+|\beyJ[\w-]{8,}\.[\w.-]+|\b(?:AKIA|AIza|gh[pousr]_|sk[-_]|xox[abp]-)[\w-]{16,})`,
  String.raw`()-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*-----|$)`,
  String.raw`()(?<![a-z\d])(?=[a-z\d]*\d)(?=[a-z\d]*[a-z])[a-z\d]{32,}`,
].map((source) => new RegExp(source, 'gi'));

export function namesSecret(name: string): boolean {
  return TELLING.test(name);
}

/** For a value that is a secret. Where it comes from a variable, that stays to be seen. */
export function hideValue(java: string): string {
  const literals = /(\.get\()?"(?:[^"\\]|\\.)*"/g;
  if (!new RegExp(VARIABLE).test(java.replace(literals, '$1'))) return HIDDEN;
  return java.replace(literals, (whole, isKey?: string) => (isKey ? whole : `"${HIDDEN}"`));
}

/** Hides what looks like a secret, and the job's own passwords wherever they are repeated. */
export function maskOf(job: TalendJob): Mask {
  const known = passwordsOf(job).map((password) => wholeWord(password, 'g'));
  return (text) =>
    PLACES.reduce(
      (masked, place) => masked.replace(place, `$1${HIDDEN}`),
      known.reduce((masked, password) => masked.replace(password, HIDDEN), text),
    );
}

function passwordsOf(job: TalendJob): string[] {
  const settings = job.nodes.flatMap(({ parameters }) => [...parameters]);
  const literals = (areSecret: boolean) =>
    settings
      .filter(([name, { field }]) => (field === 'PASSWORD' || /^(\w+_)?PASS(WORD)?$/.test(name)) === areSecret)
      .flatMap(([, { value }]) => /^\s*"([^"]*)"\s*$/.exec(value)?.[1] ?? []);
  const variables = contextVariablesOf(job).flatMap(({ isSecret, values }) => (isSecret ? [...values.values()] : []));
  // To hide a user `root` as well would tell what the password is.
  const open = new Set(literals(false).filter((text) => /^[a-z]+$/.test(text)));
  return [...new Set([...literals(true), ...variables.map(String)])]
    .filter((text) => text.length >= 4 && !open.has(text))
    .sort((a, b) => b.length - a.length);
}

/** Placeholders, descriptions and remarks quote the job, whoever wrote them. */
export function maskRemains({ source, draft }: Conversion): void {
  const mask = maskOf(source);
  for (const [name, { node, origin }] of draft.nodes) {
    const keys = node.component === 'placeholder' ? ['todo', 'original', 'description'] : ['description'];
    const masked = keys.flatMap((key) => (typeof node[key] === 'string' ? [[key, mask(node[key])] as const] : []));
    draft.nodes.set(name, { origin, node: { ...node, ...Object.fromEntries(masked) } });
  }
  draft.remarks = draft.remarks.map((remark) => ({ ...remark, text: mask(remark.text) }));
}
