// Lists a map's expressions, each with what it may read.

import { columnNamed, derived } from '../../../model/column-types.ts';
import type { SettingPath } from '../../../model/diagnostic.ts';
import { PREVIOUS, readsMainOnly } from '../../../model/edits/map-draft.ts';
import { typeOf, type Column } from '../../../model/values/column.ts';
import { member } from '../../code.ts';
import type { InputLink } from '../../component.ts';
import type { ExpressionRequest, ScopeRow } from '../../expression.ts';
import { asOfRequests } from './map-as-of.ts';
import type { MapLookup, MapOutput, MapSettings } from './map-settings.ts';

export interface LinkedLookup extends MapLookup {
  readonly input: InputLink;
}

export interface LinkedMap extends MapSettings {
  readonly main: InputLink;
  readonly lookups: LinkedLookup[];
}

type Scope = Pick<ExpressionRequest, 'rows' | 'readsVariables' | 'readsError'>;

function orNulls({ input }: LinkedLookup): ScopeRow {
  return { ...input, columns: input.columns.map((column) => ({ ...column, nullable: true })) };
}

/** The columns of `previous`. They are null in the first row. */
export function rememberedColumns({ vars }: Pick<MapSettings, 'vars'>): Column[] {
  return vars.flatMap(({ name, remember }) => (remember === undefined ? [] : derived(name, remember, true)));
}

function filterRequests(source: string | undefined, owner: SettingPath, scope: Scope): ExpressionRequest[] {
  return source === undefined ? [] : [{ ...scope, source, path: [...owner, 'filter'], use: { kind: 'condition' } }];
}

function lookupRequests(lookup: LinkedLookup, at: number, above: readonly ScopeRow[]): ExpressionRequest[] {
  const keys = lookup.keys.map(({ column, value }, index): ExpressionRequest => ({
    source: value,
    path: ['lookups', at, 'keys', index, 'value'],
    use: { kind: 'key', type: typeOf(columnNamed(lookup.input.columns, column)) },
    rows: above,
  }));
  const filter = filterRequests(lookup.filter, ['lookups', at], { rows: [...above, lookup.input] });
  return [...keys, ...asOfRequests(lookup, at, above), ...filter];
}

function variableRequests(map: LinkedMap, tables: readonly ScopeRow[]): ExpressionRequest[] {
  const columns = rememberedColumns(map);
  const rows = columns.length > 0 ? [...tables, { name: PREVIOUS, columns }] : tables;
  return map.vars.flatMap(({ name, value, remember }, at): ExpressionRequest[] => {
    const use = { kind: 'variable', name } as const;
    const computed = { source: value, path: ['vars', at, 'value'], use, rows, readsVariables: true };
    if (remember === undefined) return [computed];
    const kept = { kind: 'column', type: typeOf({ type: remember }) } as const;
    return [computed, { ...computed, source: member('vars', name), path: ['vars', at, 'remember'], use: kept }];
  });
}

function outputRequests(output: MapOutput, at: number, scope: Scope): ExpressionRequest[] {
  const columns = output.columns.map(({ value, type }, index): ExpressionRequest => ({
    ...scope,
    source: value,
    path: ['outputs', at, 'columns', index, 'value'],
    use: { kind: 'column', type: type === undefined ? undefined : typeOf({ type }) },
    guard: output.filter,
  }));
  return [...filterRequests(output.filter, ['outputs', at], scope), ...columns];
}

export function expressionRequests(map: LinkedMap): ExpressionRequest[] {
  const { main, filter, lookups, outputs, keepUnmatched } = map;
  const joined = [main, ...lookups.map((lookup) => (lookup.join === 'inner' ? lookup.input : orNulls(lookup)))];
  const joinedOrNot = keepUnmatched ? [main, ...lookups.map(orNulls)] : joined;
  const scopeOf = (output: MapOutput): Scope =>
    readsMainOnly(output, map)
      ? { rows: [main], readsError: output.catches === 'errors' }
      : { rows: output.catches === 'unmatched' ? joinedOrNot : joined, readsVariables: true };
  return [
    ...filterRequests(filter, [], { rows: [main] }),
    ...lookups.flatMap((lookup, at) => lookupRequests(lookup, at, joined.slice(0, at + 1))),
    ...variableRequests(map, joinedOrNot),
    ...outputs.flatMap((output, at) => outputRequests(output, at, scopeOf(output))),
  ];
}
