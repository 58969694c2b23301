// Makes text that matches a simple regular expression, in which `#` is the row's number.

import type { SeededRandom } from './seeded-random.ts';
import { SettingFault } from './setting-fault.ts';

interface TextPattern {
  readonly make: (random: SeededRandom, row: number) => string;
  /** In characters. A row's number counts as wide as its `#` are. */
  readonly longest: number;
}

const MOST_CHARACTERS = 100_000;
const MOST_DEPTH = 50;
const TOKEN = /\\.?|\[(?:\\.|[^\\\]])*\]|\{\d+(?:,\d+)?\}|#\{\d+\}|#+|./gsu;
const CLASSES: Partial<Record<string, string>> = { '\\d': '0-9', '\\w': 'A-Za-z0-9_' };

function refuse(message: string): never {
  throw new SettingFault(['pattern'], message);
}

/** Throws a SettingFault. */
export function textPattern(pattern: string): TextPattern {
  const tokens = (pattern.match(TOKEN) ?? []).toReversed();
  const whole = readChoice(tokens, 0);
  if (tokens.length > 0) refuse('has a ) with no ( before it. A plain one is written \\)');
  if (whole.longest > MOST_CHARACTERS) refuse(`can give more than ${MOST_CHARACTERS} characters`);
  return whole;
}

/** The readers take their tokens from the end of the list. */
function readChoice(tokens: string[], depth: number): TextPattern {
  const options = [readSeries(tokens, depth)];
  while (tokens.at(-1) === '|') {
    tokens.pop();
    options.push(readSeries(tokens, depth));
  }
  const [only] = options;
  if (only && options.length === 1) return only;
  return {
    make: (random, row) => options[random.below(options.length)]?.make(random, row) ?? '',
    longest: options.reduce((most, { longest }) => Math.max(most, longest), 0),
  };
}

function readSeries(tokens: string[], depth: number): TextPattern {
  const parts: TextPattern[] = [];
  while (!['|', ')', undefined].includes(tokens.at(-1))) parts.push(readRepeats(tokens, readPart(tokens, depth)));
  return {
    make(random, row) {
      let text = '';
      for (const { make } of parts) text += make(random, row);
      return text;
    },
    longest: parts.reduce((sum, { longest }) => sum + longest, 0),
  };
}

function readRepeats(tokens: string[], part: TextPattern): TextPattern {
  const [, first, last = first] =
    /^\{(\d+)(?:,(\d+))?\}$/.exec(tokens.at(-1) === '?' ? '{0,1}' : (tokens.at(-1) ?? '')) ?? [];
  if (first === undefined) return part;
  const [token, least, most] = [tokens.pop() ?? '', Number(first), Number(last)];
  if (least > most) refuse(`has ${token}, whose numbers go backwards`);
  return {
    make(random, row) {
      let text = '';
      for (let left = least === most ? least : least + random.below(most - least + 1); left > 0; left--)
        text += part.make(random, row);
      return text;
    },
    longest: Math.max(1, part.longest) * most,
  };
}

function readPart(tokens: string[], depth: number): TextPattern {
  const token = tokens.pop() ?? '';
  if (token === '(') {
    if (depth === MOST_DEPTH) refuse('has too many brackets inside each other');
    const group = readChoice(tokens, depth + 1);
    return tokens.pop() === ')' ? group : refuse('has a ( that is never closed');
  }
  if (token.startsWith('#')) {
    const width = token.endsWith('}') ? Number(token.slice(2, -1)) : token.length;
    return { make: (_random, row) => String(row + 1).padStart(width, '0'), longest: width };
  }
  if (token === '[') refuse('has a [ that is never closed');
  if (token === '*' || token === '+')
    refuse(`has ${token}. Give a count such as {1,8}, or write \\${token} for a plain one`);
  if (/^[?{^$]/.test(token)) refuse(`has ${token} where it means nothing. A plain one is written \\${token}`);
  const members = token.startsWith('[') ? token.slice(1, -1) : CLASSES[token];
  if (members !== undefined) return oneOf(members);
  const character = plain(token);
  return { make: () => character, longest: 1 };
}

function plain(token: string): string {
  if (/^\\[A-Za-z0-9]?$/.test(token)) refuse(`has ${token}, which is not known. Use \\d, \\w or a class such as [a-f]`);
  return token.replace(/^\\/, '');
}

function oneOf(members: string): TextPattern {
  if (members === '' || members.startsWith('^')) refuse(`has [${members}]. List the characters that may stand there`);
  const spelled = members.replace(/\\./gsu, (escape) => CLASSES[escape] ?? escape);
  const characters = new Set<string>();
  for (const [range, from = '', to = from] of spelled.matchAll(/(\\.|.)(?:-(\\.|.))?/gsu)) {
    const [first = 0, last = 0] = [from, to].map((end) => plain(end).codePointAt(0));
    if (first > last) refuse(`has the range ${range}, which goes backwards`);
    for (let code = first; code <= last; code++) characters.add(String.fromCodePoint(code));
  }
  const listed = [...characters].filter((character) => character.isWellFormed());
  return { make: (random) => listed[random.below(listed.length)] ?? '', longest: 1 };
}
