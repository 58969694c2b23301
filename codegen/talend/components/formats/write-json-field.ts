// tWriteJSONField: one JSON text for each row, or for each run of rows with the same keys.

import { member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { blankOf } from '../../java/column-values.ts';
import { columnValue, computed } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Pipe, Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';
import { mapColumn, mapNode, plainCopies } from '../reshape.ts';
import { codeOf, isList, jsonOf, type Writing } from './json-template.ts';
import { treeOf, within, type Element } from './json-tree.ts';

export function tWriteJSONField(step: Step): void {
  const { settings } = step;
  settings.ignore('ALLOW_EMPTY_STRINGS', 'QUOTE_ALL_VALUES', 'USE_SCIENTIFIC_NOTATION');
  if (!settings.flag('COMPACT_FORMAT', true))
    throw new Unconvertible(
      'It comes from an old Talend, whose JSON depends on the layout of XML. Build the JSON with `combine-columns`.',
    );
  const root = treeOf(step);
  const field = settings.raw('JSONFIELD');
  if (step.columns().find(({ name }) => name === field)?.type !== 'String')
    throw new Unconvertible('Its output column is no String column of its schema.');
  const groupings = settings.table('GROUPBYS').map(({ INPUT_COLUMN, OUTPUT_COLUMN }) => ({
    key: columnNamed(step.input().columns, INPUT_COLUMN),
    output: OUTPUT_COLUMN,
  }));
  const keys = [...new Set(groupings.map(({ key }) => key))];
  const { pipe, repeated } = keys.length > 0 ? grouped(step, root, keys) : { pipe: step.from() };
  const json = jsonOf(root, { step, link: pipe.link, repeated });
  const whole = settings.flag('REMOVE_ROOT') ? json : [`{${JSON.stringify(root.name)}:`, ...json, '}'];
  const columns = step.columns().map((column) => {
    if (column.name === field) return mapColumn(column, computed(codeOf(whole), 'String'));
    const key = groupings.findLast(({ output }) => output === column.name)?.key;
    return mapColumn(column, key ? columnValue(pipe.link, key) : blankOf(column));
  });
  pipe.into(mapNode(columns)).give();
}

/** The loop element is made for each row, and all around it from the first row of its group. */
function grouped(step: Step, root: Element, keys: readonly TalendColumn[]): { pipe: Pipe } & Pick<Writing, 'repeated'> {
  const elements = within(root);
  const element = elements.find(({ part }) => part === 'LOOP');
  const parent = elements.find(({ children }) => element && children.includes(element));
  if (element === undefined || parent === undefined)
    throw new Unconvertible('It groups rows, but has no loop element below its root.');
  if (elements.some(({ part, column }) => part === 'GROUP' && column && !keys.includes(column)))
    throw new Unconvertible('It has groups within groups. Build each level with `combine-columns` and `combine-rows`.');
  const input = step.from();
  const outer = elements.flatMap(({ part, column }) => (part === 'LOOP' || column === undefined ? [] : column));
  const firsts = namesOf([...new Set(outer)].filter((column) => !keys.includes(column)));
  const kept = [...namesOf(keys), ...firsts];
  const [item, count] = [freeName('item', new Set(kept)), freeName('items', new Set(kept))];
  const value = codeOf(jsonOf(element, { step, link: input.link }, isList(parent)));
  const items = input.into(mapNode([...plainCopies(input.link, kept), { name: item, type: 'string', value }]), 'items');
  const values = [
    ...firsts.map((name) => ({ name, function: 'first', column: name, keepNulls: true })),
    { name: item, function: 'list', column: item },
    { name: count, function: 'count' },
  ];
  const pipe = items.into({ component: 'aggregate', groupBy: namesOf(keys), method: 'adjacent', values }, 'groups');
  return { pipe, repeated: { element, values: member(pipe.link, item), count: member(pipe.link, count) } };
}
