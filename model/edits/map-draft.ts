// Reads a map in any state. What has the wrong shape counts as missing, and every item keeps its index.

import { parseEndpoint, type Job } from '../job.ts';
import { parseType } from '../values/column.ts';
import { itemsOf, textAt, valueAt } from './setting-values.ts';

export const JOINS = ['left', 'inner'] as const;
export const MATCHES = ['unique', 'first', 'last', 'all'] as const;
export const CATCHES = ['unmatched', 'filtered', 'errors'] as const;
export const IF_FILTERED = ['skip', 'miss', 'drop'] as const;

/** The row in which variables read what those with `remember` were in the row before. */
export const PREVIOUS = 'previous';

interface DraftAsOf {
  readonly column: string;
  readonly value: string;
  readonly until?: string;
  readonly includesEnd?: boolean;
}

export interface DraftLookup {
  readonly link: string;
  readonly join: (typeof JOINS)[number];
  readonly match: (typeof MATCHES)[number];
  readonly keys: readonly { readonly column: string; readonly value: string }[];
  readonly asOf?: DraftAsOf;
  readonly nullsMatch?: boolean;
  readonly filter?: string;
  readonly ifFiltered?: (typeof IF_FILTERED)[number];
}

export interface DraftColumn {
  readonly name: string;
  readonly value: string;
  readonly type?: string;
  readonly nullable?: boolean;
}

export interface DraftOutput {
  readonly name: string;
  readonly filter?: string;
  readonly catches?: (typeof CATCHES)[number];
  readonly columns: readonly DraftColumn[];
}

export interface MapDraft {
  /** The link into the main port. */
  readonly main?: string;
  readonly filter?: string;
  /** Those in the settings, and then any link into the lookup port that these leave out. */
  readonly lookups: readonly DraftLookup[];
  readonly vars: readonly { readonly name: string; readonly value: string; readonly remember?: string }[];
  readonly outputs: readonly DraftOutput[];
  readonly keepUnmatched?: boolean;
  readonly onError?: 'fail' | 'drop';
}

export function draftOf(job: Job, node: string): MapDraft {
  const settings = job.nodes[node];
  const listed = listAt(settings, 'lookups');
  const unlisted = linksAt(job, node, 'lookup').filter((link) => !listed.some((item) => text(item, 'link') === link));
  return {
    main: linksAt(job, node, 'main')[0],
    filter: filterOf(settings),
    lookups: [...listed, ...unlisted.map((link) => ({ link }))].map((item) => ({
      link: text(item, 'link'),
      join: oneOf(JOINS, item, 'join') ?? 'left',
      match: oneOf(MATCHES, item, 'match') ?? 'unique',
      keys: listAt(item, 'keys').map((key) => ({ column: text(key, 'column'), value: text(key, 'value') })),
      asOf: draftAsOf(valueAt(item, ['asOf'])),
      nullsMatch: flag(item, 'nullsMatch'),
      filter: filterOf(item),
      ifFiltered: oneOf(IF_FILTERED, item, 'ifFiltered'),
    })),
    vars: listAt(settings, 'vars').map((item) => ({
      name: text(item, 'name'),
      value: text(item, 'value'),
      remember: parseType(text(item, 'remember')) && text(item, 'remember'),
    })),
    outputs: listAt(settings, 'outputs').map((item) => ({
      name: text(item, 'name'),
      filter: filterOf(item),
      catches: oneOf(CATCHES, item, 'catches'),
      columns: listAt(item, 'columns').map(draftColumn),
    })),
    keepUnmatched: flag(settings, 'keepUnmatched'),
    onError: oneOf(['fail', 'drop'], settings, 'onError'),
  };
}

export function linksAt(job: Job, node: string, port: 'main' | 'lookup'): string[] {
  return Object.entries(job.links ?? {}).flatMap(([name, link]) => {
    const to = parseEndpoint(link.to);
    return to.node === node && (to.port ?? 'main') === port ? [name] : [];
  });
}

/** Such an output gets its rows before the lookups and variables are known. */
export function readsMainOnly(
  { catches }: Pick<DraftOutput, 'catches'>,
  map: Pick<MapDraft, 'keepUnmatched'>,
): boolean {
  return (catches === 'unmatched' && !map.keepUnmatched) || catches === 'errors';
}

function draftAsOf(item: unknown): DraftAsOf | undefined {
  if (item === undefined) return undefined;
  return {
    column: text(item, 'column'),
    value: text(item, 'value'),
    until: textAt(item, ['until']),
    includesEnd: flag(item, 'includesEnd'),
  };
}

function draftColumn(item: unknown): DraftColumn {
  const nullable = valueAt(item, ['nullable']);
  return {
    name: text(item, 'name'),
    value: text(item, 'value'),
    type: textAt(item, ['type']),
    nullable: typeof nullable === 'boolean' ? nullable : undefined,
  };
}

function listAt(item: unknown, key: string): readonly unknown[] {
  return itemsOf(valueAt(item, [key]));
}

function text(item: unknown, key: string): string {
  return textAt(item, [key]) ?? '';
}

function flag(item: unknown, key: string): true | undefined {
  return valueAt(item, [key]) === true || undefined;
}

function filterOf(item: unknown): string | undefined {
  return valueAt(item, ['filter']) === undefined ? undefined : text(item, 'filter');
}

function oneOf<Choice extends string>(choices: readonly Choice[], item: unknown, key: string): Choice | undefined {
  return choices.find((choice) => choice === valueAt(item, [key]));
}
