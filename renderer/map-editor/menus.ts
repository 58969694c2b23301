// The lists of choices that cells open. Everything that dragging can do is in one of them.

import { CATCHES, JOINS, MATCHES } from '../../model/edits/map-draft.ts';
import { setEnd } from '../../model/edits/map-edits.ts';
import { setSetting } from '../../model/edits/settings.ts';
import { formatType, parseType, TYPE_KINDS } from '../../model/values/column.ts';
import { counted } from '../../model/values/counted.ts';
import { repairTitle } from '../expression/repair-buttons.tsx';
import { showLineage } from '../lineage/lineage-store.ts';
import { applyRepair, canRename, openCell, settleTypes } from './cell-editing.ts';
import { checkOf, useChecks } from './checks.ts';
import { rowsWith } from './cursor.ts';
import { dropOn, type Spot } from './drops.ts';
import { currentSheet, editMap, setInMap } from './edited-map.ts';
import type { MenuChoice, MenuContents } from './editor-store.ts';
import { optionChoices } from './options.ts';
import { closeMapEditor } from './opening.ts';
import { addKey, addRow, canRemove, editFilter, fillByName, lookUpAsOf, removeRows, stepOf } from './row-actions.ts';
import { placeOf, type Row } from './sheet.ts';

const MEANINGS = {
  left: 'A miss gives nulls',
  inner: 'A miss drops the row',
  unique: 'A repeated key fails the job',
  first: 'The first row with the key',
  last: 'The last row with the key',
  all: 'One pass for each row with the key',
  unmatched: 'Rows that an inner lookup missed',
  filtered: 'Rows that no other output took',
  errors: 'Rows with a row error',
};

const SETTINGS = {
  join: { title: 'Join', values: JOINS },
  match: { title: 'Match', values: MATCHES },
  catches: { title: 'Catches', values: CATCHES },
};

export function settingMenu({ table, item }: Row, setting: keyof typeof SETTINGS): MenuContents {
  const now = setting === 'catches' ? table.output?.catches : table.lookup?.[setting];
  const choice = (label: string, detail: string, value: string | undefined): MenuChoice => ({
    label,
    detail,
    isChosen: value === now,
    choose: () => item && setInMap([...item.list, item.index, setting], value),
  });
  const { title, values } = SETTINGS[setting];
  const choices = values.map((value) => choice(value, MEANINGS[value], value));
  return {
    title,
    choices: setting === 'catches' ? [choice('nothing', 'Ordinary rows', undefined), ...choices] : choices,
  };
}

/** For all the selected columns at once. */
export function typeMenu(row: Row): MenuContents {
  const rows = rowsWith(row);
  const set = (key: 'type' | 'nullable', value: unknown) => () => {
    const paths = rows.flatMap(({ item, declared }) => (item && declared ? [[...item.list, item.index, key]] : []));
    editMap((job, node) => paths.reduce((edited, path) => setSetting(edited, node, path, value), job));
    if (key === 'type' && value === undefined) settleTypes();
  };
  const { type, nullable } = row.declared ?? {};
  const usual = TYPE_KINDS.map((kind) => (kind === 'decimal' ? 'decimal(12,2)' : kind));
  const types = [...new Set([...(type !== undefined && parseType(type) ? [type] : []), ...usual])];
  const typeChoice = (label: string) => ({
    label,
    group: 'Type',
    isChosen: label === type,
    choose: set('type', label),
  });
  const nullChoice = (label: string, value: boolean | undefined) => ({
    label,
    group: 'Null',
    isChosen: value === nullable,
    choose: set('nullable', value),
  });
  return {
    title: 'Type, such as decimal(8,2) or string(40)',
    choices: [
      { ...typeChoice('as its expression'), isChosen: type === undefined, choose: set('type', undefined) },
      ...types.map(typeChoice),
      nullChoice('if null can reach it', undefined),
      nullChoice('nullable', true),
      nullChoice('not nullable', false),
    ],
    fromText(text) {
      const typed = parseType(text.trim());
      return typed && !types.includes(formatType(typed)) ? typeChoice(formatType(typed)) : undefined;
    },
  };
}

/** For a new key, or for another column in the key of this row. */
export function keyMenu({ table, kind, item, bound }: Row): MenuContents {
  const choose = (name: string) => {
    if (bound === 'as of') lookUpAsOf(table, name);
    else if (kind === 'key' && item) setInMap([...item.list, item.index, 'column'], name);
    else addKey(table, name);
  };
  const choices = table.rows
    .filter((row) => row.kind === 'input')
    .map(({ name, input }) => ({
      label: name,
      detail: input?.type,
      choose: () => choose(name),
    }));
  return { title: `${bound === 'as of' ? 'Start' : 'Key'} column of ${table.name}`, choices };
}

type Action = readonly [label: string, choose: (() => void) | false | undefined, keys?: string];

function asOfActions({ kind, table, name, input, bound }: Row): Action[] {
  const { asOf } = table.lookup ?? {};
  if (table.kind !== 'lookup') return [];
  const end = (column?: string, includesEnd?: boolean) => () =>
    editMap((job, node) => setEnd(job, node, table.index, column, includesEnd));
  const mayEnd = asOf !== undefined && kind === 'input';
  return [
    ['Look up as of it', input && bound !== 'as of' && (() => lookUpAsOf(table, name))],
    ['End each row before it', mayEnd && bound !== 'until' && end(name)],
    ['End each row with it', mayEnd && bound !== 'through' && end(name, true)],
    ['Let rows have no end', bound !== undefined && asOf?.until !== undefined && end()],
  ];
}

export function rowMenu(row: Row, openKeys: () => void): MenuContents {
  const rows = rowsWith(row);
  const { kind, table, item } = row;
  const isHeader = kind === 'header';
  const { fault } = checkOf(useChecks.getState().cells, row) ?? {};
  const actions: readonly Action[] = [
    ['Rename', canRename(row) && (() => openCell(row.id, 'name')), 'F2'],
    ['Make it a key', kind === 'input' && table.kind === 'lookup' && (() => addKey(table, row.name))],
    ...asOfActions(row),
    ['Add a key', isHeader && table.kind === 'lookup' && openKeys],
    ['Add a column', isHeader && table.kind === 'output' && (() => addRow(table)), 'Insert'],
    ['Insert below', item && !isHeader && kind !== 'key' && (() => addRow(table, item.index + 1)), 'Insert'],
    ['Edit the filter', isHeader && table.filterPath && (() => editFilter(table))],
    ['Map by name', isHeader && table.kind === 'output' && (() => fillByName(table.index))],
    ['Move up', stepOf(rows, -1), 'Alt+↑'],
    ['Move down', stepOf(rows, 1), 'Alt+↓'],
    ['Show its lineage on the canvas', row.input && (() => showLineageOnCanvas(table.name, row.name))],
    ['Remove', canRemove(row) && (() => removeRows(rows)), 'Delete'],
  ];
  const choices = [
    ...(fault?.repairs ?? []).map((repair) => ({
      label: repairTitle(repair).replaceAll('`', ''),
      group: 'Fix',
      choose: () => applyRepair(row, repair),
    })),
    ...(kind === 'input' ? destinations(rows, 'tables') : []),
    ...actions.flatMap(([label, choose, detail]) => (choose ? [{ label, detail, group: 'Edit', choose }] : [])),
    ...optionChoices(row),
    ...(kind === 'input' ? [] : destinations(isHeader ? table.rows.filter(({ input }) => input) : rows, 'tables')),
    ...(isHeader ? [] : destinations(rows, 'rows')),
  ];
  return { title: rows.length > 1 ? counted(rows.length, 'row') : row.name, choices };
}

function showLineageOnCanvas(link: string, column: string): void {
  showLineage(link, column);
  closeMapEditor();
}

/** Every place where the rows could be dropped: the outputs and the variables as a whole, or single rows. */
function destinations(rows: readonly Row[], wanted: 'tables' | 'rows'): MenuChoice[] {
  const { inputs, variables, outputs } = currentSheet().rows;
  const offer = (targets: readonly Row[], spot: Spot, group: string, labelOf: (target: Row) => string) =>
    targets.flatMap((target) => {
      const { apply, title } = dropOn(rows, target, spot) ?? {};
      return apply && title !== 'Move' ? [{ label: labelOf(target), group, choose: apply }] : [];
    });
  if (!rows.some(({ source }) => source)) return [];
  if (wanted === 'tables') {
    const ends = [...outputs, ...variables].filter(({ kind }) => kind === 'add');
    return offer(ends, 'after', 'Map', ({ table }) => `Map to ${table.name}`);
  }
  const [columns, expressions] = [inputs.filter(({ input }) => input), [...outputs, ...variables]];
  return [
    ...offer(columns, 'after', 'Join', (target) => `Join with ${placeOf(target)}`),
    ...offer(
      expressions.filter(({ expression }) => expression),
      'value',
      'Insert',
      (target) => `Insert into ${placeOf(target)}`,
    ),
  ];
}
