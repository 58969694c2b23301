// The settings that have no cell of their own, as choices in the menu of a header or a variable.

import type { SettingPath } from '../../model/diagnostic.ts';
import { IF_FILTERED } from '../../model/edits/map-draft.ts';
import { setSetting } from '../../model/edits/settings.ts';
import { checkOf, useChecks } from './checks.ts';
import { currentSheet, editMap, setInMap } from './edited-map.ts';
import type { MenuChoice } from './editor-store.ts';
import type { Row, Table } from './sheet.ts';

const AFTER_FILTER = {
  skip: 'A filtered match is passed over',
  miss: 'Each filtered match is a miss',
  drop: 'No filtered match is a miss',
};

export function optionChoices(row: Row): MenuChoice[] {
  if (row.kind === 'variable') return variableOptions(row);
  if (row.kind !== 'header') return [];
  if (row.table.kind === 'main') return mapOptions();
  return row.table.kind === 'lookup' ? lookupOptions(row.table) : portOptions(row.table);
}

function toggle(label: string, path: SettingPath, isChosen: boolean, value: unknown = true): MenuChoice {
  return { label, group: 'Options', isChosen, choose: () => setInMap(path, isChosen ? undefined : value) };
}

function mapOptions(): MenuChoice[] {
  const { keepUnmatched = false, onError } = currentSheet();
  return [
    toggle('Keep unmatched rows whole', ['keepUnmatched'], keepUnmatched),
    toggle('Drop rows with a row error', ['onError'], onError === 'drop', 'drop'),
  ];
}

function lookupOptions({ index, lookup }: Table): MenuChoice[] {
  const { nullsMatch = false, filter, ifFiltered = 'skip' } = lookup ?? {};
  const fates = filter === undefined ? [] : IF_FILTERED;
  return [
    toggle('Null keys match', ['lookups', index, 'nullsMatch'], nullsMatch),
    ...fates.map((fate) => toggle(AFTER_FILTER[fate], ['lookups', index, 'ifFiltered'], fate === ifFiltered, fate)),
  ];
}

function variableOptions(row: Row): MenuChoice[] {
  const { type = 'string' } = checkOf(useChecks.getState().cells, row) ?? {};
  const path = ['vars', row.item?.index ?? 0, 'remember'];
  return [toggle(`Remember it as previous.${row.name}`, path, row.remember !== undefined, type)];
}

function portOptions({ index, name: own, output }: Table): MenuChoice[] {
  if (output === undefined || output.catches === 'errors') return [];
  const others = currentSheet().tables.filter((table) => table.output && table.output.catches !== 'errors');
  const share = (name: string) => () =>
    editMap((job, node) =>
      setSetting(setSetting(job, node, ['outputs', index, 'sharesPort'], true), node, ['outputs', index, 'name'], name),
    );
  return [...new Set(others.map(({ name }) => name))]
    .filter((name) => name !== own)
    .map((name) => ({ label: `Share the port of ${name}`, group: 'Options', choose: share(name) }));
}
