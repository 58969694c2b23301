// What both splits share: their settings, and what can be wrong with them.

import { z } from 'zod';
import { columnNamed, derived } from '../../model/column-types.ts';
import { columnList, columnOf } from '../../model/setting-schemas.ts';
import { suggest } from '../../model/suggest.ts';
import { nameInSource } from '../../model/values/column.ts';
import type { Behaviour, Surroundings } from '../component.ts';
import { replaceColumns, type Made } from '../made-columns.ts';
import { checkReaderColumns } from '../read/reader-columns.ts';
import { spellingSettings } from '../settings/file-settings.ts';
import { flag } from '../settings/flag.ts';
import { checkColumnPaths } from '../settings/json-settings.ts';
import { checkReadDecimals, impliedDecimals, position } from '../settings/line-settings.ts';
import { checkQuote, delimiterSettings, reshapingCode, withRejects } from './reshaping.ts';

/** The ways that find pieces by what the text holds. */
export const BY_MARKS = ['delimiter', 'regex-delimiter', 'regex'] as const;

export const splitColumns = z
  .array(
    columnList.element.extend({
      from: z
        .string()
        .min(1)
        .optional()
        .meta({
          description: 'Its path in the JSON, or its named group, if not its name.',
          when: { by: ['regex', 'json'] },
        }),
      start: position
        .optional()
        .meta({ description: 'From 1. Unless it is set, right after the column before.', when: { by: ['positions'] } }),
      width: position.optional().meta({ description: 'How many characters it takes.', when: { by: ['positions'] } }),
      impliedDecimals: impliedDecimals.meta({ when: { by: ['positions'] } }),
    }),
  )
  .min(1);

export const howToSplit = {
  column: columnOf('in').meta({ title: 'Column', description: 'The one to split.' }),
  by: z.enum(['delimiter', 'regex-delimiter', 'regex', 'positions', 'json']).meta({
    title: 'By',
    description: 'A regex-delimiter matches what stands between the values, and a regex has them in its groups.',
  }),
  ...delimiterSettings,
  regex: z
    .string()
    .min(1)
    .optional()
    .meta({
      title: 'Regular expression',
      description: "JavaScript's, without slashes: (\\d+)-(\\w+)",
      when: { by: ['regex-delimiter', 'regex'] },
    }),
  ignoreCase: flag('Ignore case', 'Capitals and small letters match each other.', {
    when: { by: ['regex-delimiter', 'regex'] },
  }),
};

export const howToRead = {
  trim: flag('Trim', 'Takes the spaces off each value.', { when: { by: BY_MARKS } }),
  keepSpaces: flag('Keep spaces', 'Spaces around text are no padding.', {
    more: 'Values',
    when: { by: ['positions'] },
  }),
  keepSource: flag('Keep the column', 'The column that is split stays, before the new ones.'),
  decimalMark: spellingSettings.decimalMark.meta({
    title: 'Decimal mark',
    description: 'Unless it is set: a point, and 1,234 is a row error, since it has two readings.',
    unset: 'a point',
  }),
  nullValues: spellingSettings.nullValues,
};

type Settings = z.infer<z.ZodObject<typeof howToSplit & typeof howToRead>> & {
  readonly columns: z.infer<typeof splitColumns>;
  readonly path?: string;
};

export function describeSplit({ column, by, delimiter = ',', regex = '', path }: Settings): string {
  if (by === 'json') return `${column} as JSON${path === undefined ? '' : ` at ${path}`}`;
  if (by === 'positions') return `${column} by positions`;
  return `${column} by ${by === 'delimiter' ? JSON.stringify(delimiter) : `/${regex}/`}`;
}

/** `more` follow the declared columns. */
export function splitBehaviour(
  create: 'splitToRows' | 'splitToColumns',
  given: Settings,
  surroundings: Surroundings,
  more: readonly Made[] = [],
): Behaviour {
  const { keepSource, ...own } = given;
  checkSplit(given, surroundings);
  const made = given.columns.map(({ name, type, nullable }, at): Made => [
    derived(name, type, nullable),
    ['columns', at, 'name'],
  ]);
  const { columns, provision } = replaceColumns(surroundings, { taken: [given.column], stay: keepSource }, [
    ...made,
    ...more,
  ]);
  return {
    shape: 'per-row',
    ...withRejects(surroundings, columns, provision),
    emit(emitter) {
      const { state, code } = reshapingCode(emitter, surroundings, create, own);
      return {
        ...code,
        comment: `split ${describeSplit(given)} to ${create === 'splitToRows' ? 'rows' : 'columns'}`,
        finish: given.by === 'json' ? `${state}.finish();` : undefined,
      };
    },
  };
}

function checkSplit(given: Settings, surroundings: Surroundings): void {
  const { column, by, columns } = given;
  if (columnNamed(surroundings.input('in').columns, column).type === 'bytes')
    surroundings.fault(['column'], `names \`${column}\`, which is bytes. Make text of it in a map.`);
  // Repeated names are reported with those of all made columns.
  const numbered = columns.map((one, at) => ({ ...one, name: String(at) }));
  checkReaderColumns(surroundings, numbered);
  checkQuote(surroundings, given);
  if (by === 'json') checkPaths(given, surroundings);
  if (by === 'positions') checkPositions(given, surroundings);
  if (by === 'regex' || by === 'regex-delimiter') checkRegex(given, surroundings);
}

function checkPaths({ columns, path }: Settings, surroundings: Surroundings): void {
  // A reader's setting has another name.
  const fault: Surroundings['fault'] = (at, message) => surroundings.fault(at, message.replace('"records"', '"path"'));
  checkColumnPaths({ ...surroundings, fault }, columns, path);
}

function checkPositions({ columns }: Settings, surroundings: Surroundings): void {
  for (const [at, { width }] of columns.entries())
    if (width === undefined) surroundings.fault(['columns', at, 'width'], 'is missing: positions need it.');
  checkReadDecimals(surroundings, columns);
}

function checkRegex({ by, regex, columns }: Settings, surroundings: Surroundings): void {
  const groups = regex === undefined ? `is missing: \`${by}\` needs it` : groupsOf(regex);
  if (typeof groups === 'string') surroundings.fault(['regex'], `${groups}.`);
  if (typeof groups === 'string' || by === 'regex-delimiter') return;
  const { count, names } = groups;
  if (names.length === 0 && Math.max(count, 1) !== columns.length) {
    const counts = `${count} ${count === 1 ? 'group' : 'groups'}, but \`columns\` has ${columns.length}`;
    surroundings.fault(['regex'], `has ${counts}. Write (?:…) for a group that is no column.`);
  }
  for (const [at, column] of columns.entries()) {
    const name = nameInSource(column);
    if (names.length === 0 || names.includes(name)) continue;
    const path = ['columns', at, column.from === undefined ? 'name' : 'from'];
    surroundings.fault(path, `is \`${name}\`, but the regular expression has no such group.${suggest(name, names)}`);
  }
}

/** Text is the rest of a sentence on what is wrong with it. */
function groupsOf(regex: string): { count: number; names: string[] } | string {
  try {
    // With an empty choice in front it matches at once, and a match has a place for every group.
    const match = new RegExp(`|${new RegExp(regex, 'u').source}`, 'u').exec('');
    return { count: (match?.length ?? 1) - 1, names: Object.keys(match?.groups ?? {}) };
  } catch (error) {
    return `is no regular expression: ${String(error).split(': ').at(-1)?.toLowerCase() ?? ''}`;
  }
}
