import { z } from 'zod';
import { columnNamed, derived, firstRepeat, namesOf } from '../../model/column-types.ts';
import type { Copies } from '../../model/provision.ts';
import { columnOf, columnType, newColumnName } from '../../model/setting-schemas.ts';
import { typeOf, type Column } from '../../model/values/column.ts';
import { valueIn } from '../../model/values/setting-fault.ts';
import { writtenValue } from '../../model/values/written-value.ts';
import { lines, literals, member, object, settingsObject } from '../code.ts';
import { defineComponent, IN, OUT, REJECT, type Surroundings } from '../component.ts';
import type { Emitter } from '../emitter.ts';
import { rejectPort } from '../reject-port.ts';
import { reportFault, usesVariable, written, writtenCode } from '../settings/written-settings.ts';
import { checkConversion, keepsValues } from './conversions.ts';

const item = z.strictObject({
  column: columnOf('in').describe('The input column.'),
  name: newColumnName.optional().describe('Its new name.'),
  type: columnType.optional().describe('The type that it is converted to.'),
  nullable: z.boolean().optional().describe('By default, as the input column is. With false, null rejects the row.'),
  format: z.string().min(1).optional().describe('A date pattern, to convert from or to text or an int.'),
  ifNull: written.optional().describe('The value that stands in for null.'),
});
type Item = z.infer<typeof item>;

const settings = z.strictObject({
  columns: z
    .array(item)
    .default([])
    .meta({ title: 'Columns', description: 'Those to keep, rename or convert. One may be listed twice.' }),
  others: z.enum(['drop', 'keep', 'append']).optional().meta({
    title: 'Other columns',
    description:
      'keep leaves every column in its place. append puts the others after those listed. By default they are dropped, unless `drop` names some.',
    unset: 'auto',
  }),
  drop: z.array(columnOf('in')).default([]).meta({ title: 'Drop', description: 'The columns to leave out.' }),
});
type Settings = z.infer<typeof settings>;

/** An output column. `at` is its place in `columns`, if it is listed. */
interface Selected {
  readonly from: Column;
  readonly to: Column;
  readonly item?: Item;
  readonly at?: number;
}

function selectListed(surroundings: Surroundings, listed: Item, at: number): Selected {
  const from = columnNamed(surroundings.input('in').columns, listed.column);
  const { name = from.name, type = from.type, format, ifNull } = listed;
  const to = derived(name, type, listed.nullable ?? (ifNull === undefined && from.nullable));
  reportFault(surroundings, ['columns', at], () => {
    checkConversion(typeOf(from), typeOf(to), format);
    if (ifNull !== undefined && !usesVariable(ifNull)) valueIn(['ifNull'], () => writtenValue(ifNull, typeOf(to)));
  });
  return { from, to, item: listed, at };
}

function selectAll(surroundings: Surroundings, { columns, drop, ...given }: Settings): Selected[] {
  const { others = drop.length > 0 ? 'keep' : 'drop' } = given;
  const listed = columns.map((one, at) => selectListed(surroundings, one, at));
  const clash = drop.findIndex((name) => columns.some(({ column }) => column === name));
  if (clash >= 0) surroundings.fault(['drop', clash], 'names a column that `columns` keeps. Remove one of the two.');
  const inPlace = surroundings.input('in').columns.flatMap((from): Selected[] => {
    const own = listed.filter((one) => one.from === from);
    return own.length > 0 || drop.includes(from.name) ? own : [{ from, to: from }];
  });
  if (others === 'keep') return inPlace;
  return others === 'drop' ? listed : [...listed, ...inPlace.filter((one) => one.item === undefined)];
}

function checkNames(surroundings: Surroundings, selected: readonly Selected[]): void {
  if (selected.length === 0) surroundings.fault(['columns'], 'leaves no column. List at least one.');
  const name = selected[firstRepeat(selected.map(({ to }) => to.name))]?.to.name;
  const culprit = selected.findLast(({ to, at }) => to.name === name && at !== undefined);
  if (culprit?.at === undefined) return;
  surroundings.fault(
    ['columns', culprit.at, 'name'],
    `gives a second column called \`${culprit.to.name}\`. Rename one.`,
  );
}

function isCopy({ from, to, item: listed }: Selected): boolean {
  return from.type === to.type && listed?.ifNull === undefined && (to.nullable === true || !from.nullable);
}

function listedCode(emitter: Emitter, columns: readonly Item[]): string {
  const one = ({ column, name = column, format, ifNull }: Item) =>
    object([...literals({ name, column, format }), ['ifNull', writtenCode(emitter, ifNull)]]);
  return `[${columns.map(one).join(', ')}]`;
}

function describe({ columns, drop }: Settings): string {
  const listed = columns.map(({ column, name = column }) => (name === column ? name : `${column} → ${name}`));
  return [...listed, ...drop.map((name) => `−${name}`)].join(', ');
}

export const select = defineComponent({
  name: 'select',
  title: 'Select',
  family: 'transform',
  description: 'Keeps, drops, reorders, renames and converts columns. Rows that do not convert go to its reject port.',
  aliases: ['tFilterColumns', 'tConvertType', 'Modify', 'Cast', 'Rename'],
  icon: 'columns-3-cog',
  settings,
  initial: { columns: [] },
  inputs: [IN],
  outputs: [OUT, REJECT],
  summary: describe,

  resolve(given, surroundings) {
    const { name: link } = surroundings.input('in');
    const selected = selectAll(surroundings, given);
    checkNames(surroundings, selected);
    const rejects = rejectPort(surroundings);
    const columns = selected.map(({ to }) => to);
    const copies: Copies = selected
      .filter(({ from, to, item: listed }) => listed?.ifNull === undefined && keepsValues(typeOf(from), typeOf(to)))
      .map(({ from, to }) => [from.name, to.name]);

    return {
      shape: 'per-row',
      outputs: { out: columns, reject: rejects.columns },
      provides: { out: { kind: 'kept', link, copies }, reject: { kind: 'kept', link } },
      emit(emitter) {
        const [input, out] = [emitter.input(link), emitter.output('out')];
        const comment = `select ${namesOf(columns).join(', ')}`;
        if (selected.every(isCopy)) {
          const row = object(selected.map(({ from, to }) => [to.name, member(input.row, from.name)]));
          return { comment, onRow: { [link]: lines(out.handler && `${out.handler}(${row});`) } };
        }
        const convert = emitter.name();
        const own = settingsObject({
          node: emitter.node,
          input: input.columns(),
          output: out.columns(),
          selected: listedCode(emitter, given.columns),
          onRow: out.handler,
          onReject: rejects.handler(emitter),
        });
        return {
          comment,
          setup: `const ${convert} = ${emitter.use('convertRows')}<${input.type}, ${out.type}>(subjob, ${own});`,
          onRow: { [link]: `${convert}(${input.row});` },
        };
      },
    };
  },
});
