import { z } from 'zod';
import { columnNamed, derived } from '../../model/column-types.ts';
import { sameNames } from '../../model/provision.ts';
import { columnOf } from '../../model/setting-schemas.ts';
import type { Column } from '../../model/values/column.ts';
import { counted } from '../../model/values/counted.ts';
import { replacement } from '../../model/values/replacement.ts';
import { SettingFault } from '../../model/values/setting-fault.ts';
import { settingsObject } from '../code.ts';
import { defineComponent, IN, OUT, REJECT } from '../component.ts';
import { rejectPort } from '../reject-port.ts';
import { flag } from '../settings/flag.ts';
import { anyText, reportFault } from '../settings/written-settings.ts';

const rule = z.strictObject({
  column: columnOf('in').describe('The column to search.'),
  match: z
    .enum(['anywhere', 'word', 'whole'])
    .optional()
    .meta({ description: 'Any part of the value, whole words, or the whole value.', default: 'anywhere' }),
  find: anyText.describe('The text to look for. It may hold `${variable}`.'),
  with: anyText.optional().meta({
    description: 'What takes its place; by default nothing. With `regex`, `$1` is a group.',
    when: { toNull: [false] },
  }),
  regex: flag('Regex', '`find` is a regular expression.'),
  ignoreCase: flag('Ignore case', 'Capitals and small letters match each other.'),
  toNull: flag('To null', 'A value that matches becomes null, and the column nullable.'),
});

const settings = z.strictObject({
  rules: z
    .array(rule)
    .min(1)
    .meta({ title: 'Rules', description: 'They apply in turn, each to what the last one left. Null stays null.' }),
});

function checkRule(given: z.infer<typeof rule>, column: Column): void {
  if (column.type === 'bytes') throw new SettingFault(['column'], `names \`${column.name}\`, whose bytes are not text`);
  if (given.toNull && given.with) throw new SettingFault(['with'], 'cannot stand beside `toNull`. Remove one of them');
  // Any text may stand in for a variable, and a digit suits most places.
  replacement(given, () => '1');
}

function describe({ rules }: z.infer<typeof settings>): string {
  const [only, second] = rules;
  const what = only && !second ? JSON.stringify(only.find) : counted(rules.length, 'rule');
  return `${what} in ${[...new Set(rules.map(({ column }) => column))].join(', ')}`;
}

export const replace = defineComponent({
  name: 'replace',
  title: 'Replace',
  family: 'transform',
  description: 'Finds and replaces text in columns. Rows that no longer fit their types go to its reject port.',
  aliases: ['tReplace', 'Ereplace', 'Regexp_replace', 'Nullif'],
  icon: 'replace',
  settings,
  initial: { rules: [] },
  inputs: [IN],
  outputs: [OUT, REJECT],
  summary: describe,

  resolve({ rules }, surroundings) {
    const { name: link, columns: given } = surroundings.input('in');
    for (const [at, one] of rules.entries())
      reportFault(surroundings, ['rules', at], () => checkRule(one, columnNamed(given, one.column)));
    const rulesOf = ({ name }: Column) => rules.filter(({ column }) => column === name);
    const gainsNulls = (column: Column) => !column.nullable && rulesOf(column).some(({ toNull }) => toNull);
    const columns = given.some(gainsNulls)
      ? given.map((column) => (gainsNulls(column) ? derived(column.name, column.type, true) : column))
      : given;
    const untouched = given.filter((column) => rulesOf(column).length === 0);
    const rejects = rejectPort(surroundings);

    return {
      shape: 'per-row',
      outputs: { out: columns, reject: rejects.columns },
      provides: { out: { kind: 'kept', link, copies: sameNames(untouched) }, reject: { kind: 'kept', link } },
      emit(emitter) {
        const change = emitter.name();
        const [input, out] = [emitter.input(link), emitter.output('out')];
        const own = settingsObject(
          { node: emitter.node, output: out.columns(), onRow: out.handler, onReject: rejects.handler(emitter) },
          { rules },
        );
        return {
          comment: 'find and replace',
          setup: `const ${change} = ${emitter.use('replaceInRows')}<${input.type}, ${out.type}>(subjob, ${own});`,
          onRow: { [link]: `${change}(${input.row});` },
        };
      },
    };
  },
});
