// tReplace: our replace node for fixed and a map for regular expressions and computed text.

import type { ReplaceRule } from '../../../../model/values/replacement.ts';
import { computed, type JavaValue } from '../../java/values.ts';
import { takeName } from '../../names.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed, hasSameColumns, withValues } from '../columns.ts';
import { copiedByName } from '../reshape.ts';
import { feedOf, type Feed } from './feed.ts';
import { addMap } from './map-plan.ts';

/** `search` and `replacement` are Java. */
interface Substitution {
  readonly column: string;
  readonly search: string;
  readonly replacement: string;
  readonly isRegex: boolean;
  readonly isWhole?: boolean;
  readonly ignoresCase?: boolean;
  readonly isAdvanced?: boolean;
}

const isNull = (java: string) => java.trim() === 'null';

export function tReplace(step: Step): void {
  const main = feedOf(step);
  const all = substitutionsOf(step);
  for (const { column } of all) {
    if (columnNamed(main.columns, column).type !== 'String')
      throw new Unconvertible(`It replaces in \`${column}\`, which is no String.`);
  }
  const rules = all.flatMap((one) => fixedRule(step, main, one) ?? []);
  if (rules.length === 0 || rules.length < all.length || !hasSameColumns(main.columns, step.columns())) {
    replaceInMap(step, main, all);
  } else step.from().into({ component: 'replace', rules }).give();
}

function substitutionsOf(step: Step): Substitution[] {
  const { settings } = step;
  // A job that lacks the switch is from the time when every search was a regular expression.
  const isRegex = !settings.flag('STRICT_MATCH');
  const simple = (settings.flag('SIMPLE_MODE', true) ? settings.table('SUBSTITUTIONS') : []).map((line) => ({
    column: line.INPUT_COLUMN ?? '',
    search: line.USE_GLOB === 'true' ? globPattern(step, line.SEARCH_PATTERN ?? '') : (line.SEARCH_PATTERN ?? ''),
    replacement: line.REPLACE_STRING ?? '',
    isRegex,
    isWhole: line.WHOLE_WORD === 'true',
    ignoresCase: line.CASE_SENSITIVE !== 'true',
  }));
  const advanced = (settings.flag('ADVANCED_MODE') ? settings.table('ADVANCED_SUBST') : []).map((line) => ({
    column: line.INPUT_COLUMN ?? '',
    search: line.SEARCH_COLUMN ?? '',
    replacement: line.REPLACE_COLUMN ?? '',
    isRegex: true,
    isAdvanced: true,
  }));
  return [...simple, ...advanced].filter(({ replacement }) => replacement !== '');
}

function globPattern(step: Step, source: string): string {
  const glob = step.constant(source);
  if (/[[\]\\]/.test(glob))
    throw new Unconvertible(`Its glob \`${glob}\` has brackets. Write it as a regular expression.`);
  return JSON.stringify(
    glob.replace(/[*?.+()|^$@]/g, (mark) => (mark === '*' ? '.*' : mark === '?' ? '.' : `\\${mark}`)),
  );
}

function fixedRule(step: Step, main: Feed, one: Substitution): (ReplaceRule & { column: string }) | undefined {
  const rows = { [step.input().connection.label]: main };
  const [find, put] = [one.search, one.replacement].map((source) => step.java(source, rows).constant);
  if (typeof find !== 'string' || (typeof put !== 'string' && put !== null)) return undefined;
  const isWhole = one.isWhole === true || put === null;
  const isPlain = !one.isRegex || (!/[\\^$.*+?()[\]{}|]/.test(find) && !/[\\$]/.test(put ?? ''));
  // Java's patterns ignore the case of ASCII letters only.
  const foldsAlike = !one.ignoresCase || !/(?!\p{ASCII})\p{Cased}/u.test(find);
  if (!isPlain || !foldsAlike || (find === '' && !isWhole) || `${find} ${put ?? ''}`.includes('${')) return undefined;
  return {
    column: one.column,
    ...(isWhole && { match: 'whole' }),
    find,
    ...(put === null ? { toNull: true } : put !== '' && { with: put }),
    ...(one.ignoresCase && { ignoreCase: true }),
  };
}

/** Each substitution is a variable, and those after it read that in place of the column. */
function replaceInMap(step: Step, main: Feed, all: readonly Substitution[]): void {
  const { label } = step.input().connection;
  const latest = new Map<string, JavaValue>();
  const row = withValues(main, latest);
  const taken = new Set<string>();
  const vars = all.map((one) => {
    const translate = (source: string) => step.java(source, { [label]: row });
    const { code } = translate(substitution(`${label}.${one.column}`, one, translate));
    const name = takeName(one.column, taken);
    latest.set(one.column, computed(`vars.${name}`, 'String', true));
    return { name, value: code };
  });
  addMap(step, main, {
    vars,
    outputs: [{ flow: step.outputs('FLOW')[0], columns: copiedByName(row, step.columns()) }],
  });
}

function substitution(source: string, one: Substitution, translate: (source: string) => JavaValue): string {
  function printed(java: string): string {
    const { type, mayBeNull } = translate(java);
    return isNull(java) || (type === 'String' && !mayBeNull) ? java : `${java} + ""`;
  }
  const [search, put] = [one.isAdvanced ? one.search : printed(one.search), printed(one.replacement)];
  const ofNull = `${source} == null ? ${put} : ${source}`;
  if (isNull(search) && !(one.isRegex && (one.isWhole === true || one.ignoresCase === true))) return ofNull;
  const guarded = (change: string) => `${source} == null ? null : ${change}`;
  if (one.isRegex) {
    const anchored = one.isWhole ? `"^" + (${search}) + "$"` : search;
    const regex = one.ignoresCase ? `"(?i)" + (${anchored})` : anchored;
    const change = isNull(put)
      ? `${source} != null && ${source}.matches(${regex}) ? null : ${source}`
      : guarded(`${source}.replaceAll(${regex}, ${put})`);
    return one.isAdvanced && translate(search).mayBeNull ? `(${search}) == null ? (${ofNull}) : (${change})` : change;
  }
  if (one.isWhole === true || isNull(put))
    return `(${search}).${one.ignoresCase ? 'equalsIgnoreCase' : 'equals'}(${source}) ? ${put} : ${source}`;
  if (!one.ignoresCase) return guarded(`${source}.replace(${search}, ${put})`);
  const { constant } = translate(put);
  const quoted =
    typeof constant === 'string'
      ? JSON.stringify(constant.replace(/[\\$]/g, '\\$&'))
      : String.raw`(${put}).replace("\\", "\\\\").replace("$", "\\$")`;
  return guarded(String.raw`${source}.replaceAll("(?i)\\Q" + (${search}) + "\\E", ${quoted})`);
}
