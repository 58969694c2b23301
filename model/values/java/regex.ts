// Java's regular expressions as JavaScript's, for the flag `u`. What has no sure equal is a row error.

import { RowError, showValue } from '../row-error.ts';

const LINE_ENDS = String.raw`\n\r\x85\u2028\u2029`;
const WORD = String.raw`[\p{L}\p{Nd}_]`;
const NOT_IN_CRLF = String.raw`(?!(?<=\r)\n)`;
const LAST_LINE_END = String.raw`(?=(?:\r\n|[${LINE_ENDS}])?$)${NOT_IN_CRLF}`;

/** The insides of classes. */
const SETS = new Map(
  Object.entries({
    s: String.raw` \t-\r`,
    h: String.raw` \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000`,
    v: String.raw`\n-\r\x85\u2028\u2029`,
    Lower: 'a-z',
    Upper: 'A-Z',
    Alpha: 'a-zA-Z',
    Digit: '0-9',
    Alnum: 'a-zA-Z0-9',
    XDigit: '0-9a-fA-F',
    ASCII: String.raw`\x00-\x7f`,
    Punct: String.raw`!-\/:-@\[-\x60\{-~`,
    Graph: '!-~',
    Print: ' -~',
    Blank: String.raw` \t`,
    Space: String.raw` \t-\r`,
    Cntrl: String.raw`\x00-\x1f\x7f`,
    InCombiningDiacriticalMarks: String.raw`\u0300-\u036f`,
    IsAlphabetic: String.raw`\p{Alphabetic}`,
    IsLatin: String.raw`\p{Script=Latin}`,
  }),
);

const PLACES = new Map(
  Object.entries({
    '\\A': '^',
    '\\z': '$',
    '\\Z': LAST_LINE_END,
    '\\b': `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`,
    '\\B': `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`,
    '\\R': String.raw`(?:\r\n|[\n-\r\x85\u2028\u2029])`,
  }),
);

const CONTROLS = new Map(Object.entries({ t: '\t', n: '\n', r: '\r', f: '\f', a: '\x07', e: '\x1b' }));
const ESCAPE = String.raw`\\(?:[pP]\{\w+\}|[pP]\w|x\{\w+\}|x\w\w|u\w{4}|0[0-3]?[0-7]{1,2}|[^])`;
const IN_CLASS = new RegExp(`${ESCAPE}|&&|[^]`, 'gu');
const TOKEN = new RegExp(
  String.raw`${ESCAPE}|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?(?:<?[=!]|:|<\w+>)|(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?|[^]`,
  'gu',
);

function refuse(part: string): never {
  throw new SyntaxError(`${part} has no equal here`);
}

function plain(character: string, isInClass = false): string {
  if (/[$()*+./?[\\\]^{|}]/.test(character) || (isInClass && character === '-')) return `\\${character}`;
  return /[\p{Cc}\u2028\u2029]/u.test(character)
    ? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
    : character;
}

/** The one character that a token stands for, if it does. */
function characterOf(token: string): string | undefined {
  if (!token.startsWith('\\')) return token;
  const name = token.slice(1);
  if (/^[xu]\{?[\da-fA-F]+\}?$/.test(name)) return String.fromCodePoint(parseInt(name.replace(/[xu{}]/g, ''), 16));
  if (/^0\d/.test(name)) return String.fromCharCode(parseInt(name, 8));
  return /^[^a-zA-Z\d]/.test(name) ? name : CONTROLS.get(name);
}

function setOf(token: string, isInClass: boolean, ignoresCase: boolean): string {
  if (/^\\[dDwW]$/.test(token)) return token;
  const [, letter = '', property] = /^\\(\w)\{?(\w+)?/.exec(token) ?? [];
  if (ignoresCase && /^(Lower|Upper|(Is)?L[ult])$/.test(property ?? '')) refuse(`${token} with (?i)`);
  const category = /^(?:Is)?([LMNPSZC][a-z]?)$/.exec(property ?? '')?.[1];
  if (category) return `\\${letter}{${category}}`;
  const inside = SETS.get(property ?? letter.toLowerCase()) ?? refuse(token);
  const isNegated = letter < 'a';
  if (!isInClass) return `[${isNegated ? '^' : ''}${inside}]`;
  return isNegated ? refuse(`${token} in a class`) : inside;
}

/** Java ignores the case of ASCII letters only. */
function otherCases(first: string, last: string): string {
  const letters = Array.from('abcdefghijklmnopqrstuvwxyz').flatMap((small) => [small, small.toUpperCase()]);
  const within = letters.filter((letter) => letter >= first && letter <= last);
  return within.map((letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase())).join('');
}

function classOf(token: string, ignoresCase: boolean): string {
  const opening = token.startsWith('[^') ? '[^' : '[';
  const items = token.slice(opening.length, -1).match(IN_CLASS) ?? refuse(token);
  let inside = '';
  for (let at = 0; at < items.length; at += 1) {
    const [item = '', dash, end] = items.slice(at, at + 3);
    if (item === '[' || item === '&&' || (dash === '-' && end === '[')) refuse(`${item} in a class`);
    const first = characterOf(item);
    if (first === undefined) {
      inside += setOf(item, true, ignoresCase);
      continue;
    }
    const isRange = dash === '-' && end !== undefined;
    const last = isRange ? (characterOf(end) ?? refuse(token)) : first;
    inside += plain(first, true) + (isRange ? `-${plain(last, true)}` : '');
    if (ignoresCase) inside += otherCases(first, last);
    if (isRange) at += 2;
  }
  return `${opening}${inside}]`;
}

function translated(token: string, flags: string, pattern: string): string {
  const ignoresCase = flags.includes('i');
  if (token === '.') return flags.includes('s') ? '[^]' : `[^${LINE_ENDS}]`;
  if (token === '^') return flags.includes('m') ? `(?<![^${LINE_ENDS}])${NOT_IN_CRLF}(?!$)` : '^';
  if (token === '$') return flags.includes('m') ? `(?![^${LINE_ENDS}])${NOT_IN_CRLF}` : LAST_LINE_END;
  if (token.startsWith('[')) return classOf(token, ignoresCase);
  if (/^[*+?{].*\+$/.test(token) || token === '{') refuse(token);
  if (/^[*+?{()|]/.test(token)) return token;
  // A reference to a group that took no part fails in Java, and matches in JavaScript.
  if (/^\\[1-9]$/.test(token)) return ignoresCase || /\||\)[?*{]|\\\d\d/.test(pattern) ? refuse(token) : token;
  const character = characterOf(token);
  if (character === undefined) return PLACES.get(token) ?? setOf(token, false, ignoresCase);
  const other = ignoresCase ? otherCases(character, character) : '';
  return other ? `[${character}${other}]` : plain(character);
}

export function regexSource(pattern: string): string {
  const [opening = '', flags = ''] = /^\(\?([ism]+)\)/.exec(pattern) ?? [];
  const unquoted = pattern
    .slice(opening.length)
    .replace(/\\Q([^]*?)(?:\\E|$)|\\[^]/g, (all, quoted?: string) => quoted?.replace(/[ -/:-@[-`{-~]/g, '\\$&') ?? all);
  try {
    const source = (unquoted.match(TOKEN) ?? []).map((token) => translated(token, flags, unquoted)).join('');
    return new RegExp(source, 'u').source;
  } catch (error) {
    const cause = error instanceof Error ? error.message.replace(/^.*: /, '') : '';
    throw new RowError(`the regular expression ${showValue(pattern)} cannot be used: ${cause}`);
  }
}
