// Lists a map's expressions, each with what it may read.

import { columnNamed } from '../../../model/column-types.ts';
import { typeOf } from '../../../model/values/column.ts';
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

function scopeRow({ input, join }: LinkedLookup): ScopeRow {
  return join === 'inner'
    ? input
    : { ...input, columns: input.columns.map((column) => ({ ...column, nullable: true })) };
}

function outputRequests(output: MapOutput, at: number, main: ScopeRow, joined: ScopeRow[]): ExpressionRequest[] {
  const readsMainOnly = output.catches === 'unmatched' || output.catches === 'errors';
  const scope = readsMainOnly
    ? { rows: [main], readsError: output.catches === 'errors' }
    : { rows: joined, readsVariables: true };
  const columns = output.columns.map(({ value, type }, index): ExpressionRequest => ({
    ...scope,
    source: value,
    path: ['outputs', at, 'columns', index, 'value'],
    use: { kind: 'column', type: type === undefined ? undefined : typeOf({ type }) },
    guard: output.filter,
  }));
  if (output.filter === undefined) return columns;
  return [{ ...scope, source: output.filter, path: ['outputs', at, 'filter'], use: { kind: 'condition' } }, ...columns];
}

export function expressionRequests({ main, lookups, vars, outputs }: LinkedMap): ExpressionRequest[] {
  const joined = [main, ...lookups.map(scopeRow)];
  const keys = lookups.flatMap((lookup, at) =>
    lookup.keys.map(({ column, value }, index): ExpressionRequest => ({
      source: value,
      path: ['lookups', at, 'keys', index, 'value'],
      use: { kind: 'key', type: typeOf(columnNamed(lookup.input.columns, column)) },
      rows: joined.slice(0, at + 1),
    })),
  );
  const moments = lookups.flatMap((lookup, at) => asOfRequests(lookup, at, joined.slice(0, at + 1)));
  const variables = vars.map(({ name, value }, at): ExpressionRequest => ({
    source: value,
    path: ['vars', at, 'value'],
    use: { kind: 'variable', name },
    rows: joined,
    readsVariables: true,
  }));
  return [
    ...keys,
    ...moments,
    ...variables,
    ...outputs.flatMap((output, at) => outputRequests(output, at, main, joined)),
  ];
}
