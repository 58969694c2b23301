// One rule of a `replace` node, as a function of text. A variable's value is plain text wherever it stands.

import { plainPattern } from './plain-pattern.ts';
import { SettingFault } from './setting-fault.ts';
import { fillTemplate } from './template.ts';

export interface ReplaceRule {
  readonly find: string;
  readonly with?: string;
  readonly match?: 'anywhere' | 'word' | 'whole';
  readonly regex?: boolean;
  readonly ignoreCase?: boolean;
  readonly toNull?: boolean;
}

type TextOf = (variable: string) => string;

const IN_WORD = String.raw`[\p{L}\p{M}\p{N}_]`;
const BOUNDS = { anywhere: ['', ''], word: [`(?<!${IN_WORD})`, `(?!${IN_WORD})`], whole: ['^', '$'] } as const;

const asPattern = (text: string) => plainPattern(text).replaceAll('-', '\\x2d');
const asReplacement = (text: string) => text.replaceAll('$', () => '$$');

/** Throws a SettingFault. */
export function replacement(rule: ReplaceRule, textOf: TextOf): (text: string) => string | null {
  const { match = 'anywhere', with: put = '' } = rule;
  const source = sourceOf(rule, textOf);
  if (source === '' && match !== 'whole')
    throw new SettingFault(['find'], 'is empty. To replace empty text, set `match` to `whole`');
  const [before, after] = BOUNDS[match];
  const sought = new RegExp(`${before}(?:${source})${after}`, rule.ignoreCase ? 'giu' : 'gu');
  if (rule.toNull) return (text) => (text.search(sought) < 0 ? text : null);
  const filled = rule.regex ? withGroups(put, source, textOf) : asReplacement(fillTemplate(put, textOf));
  return (text) => text.replace(sought, filled);
}

function sourceOf({ find, regex }: ReplaceRule, textOf: TextOf): string {
  if (!regex) return asPattern(fillTemplate(find, textOf));
  const source = fillTemplate(find, (name) => asPattern(textOf(name)));
  try {
    new RegExp(source, 'u');
  } catch (error) {
    const cause = String(error).split(': ').at(-1) ?? '';
    throw new SettingFault(['find'], `is not a regular expression: ${cause.toLowerCase()}`);
  }
  return source;
}

/** JavaScript would put in nothing, or the reference itself, for a group that does not exist. */
function withGroups(put: string, source: string, textOf: TextOf): string {
  const { length = 1, groups = {} } = new RegExp(`|${source}`, 'u').exec('') ?? {};
  const marks = /\$(?:\{([^}]*)\}|(\d\d?)|<([^>]*)>|&|\$(?!\{))?/g;
  return put.replace(marks, (mark, variable?: string, number?: string, name?: string) => {
    if (variable !== undefined) return asReplacement(textOf(variable));
    if (Number(number) >= length || (name !== undefined && !(name in groups)))
      throw new SettingFault(['with'], `uses ${mark}, but \`find\` has no such group. A plain $ is written $$`);
    if (number !== undefined) return Number(number) === 0 ? '$&' : `$${number.padStart(2, '0')}`;
    return mark === '$' ? '$$' : mark;
  });
}
