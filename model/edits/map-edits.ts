// The edits of a map that take more than setting one value.

import type { SettingPath } from '../diagnostic.ts';
import type { Job } from '../job.ts';
import { IDENTIFIER } from '../setting-schemas.ts';
import { draftOf, readsMainOnly, type DraftOutput } from './map-draft.ts';
import { columnExpression, withMappedColumns, type RowColumn } from './mapped-columns.ts';
import { camelCase, freeName } from './names.ts';
import { itemsOf, textAt, valueAt } from './setting-values.ts';
import { setSetting } from './settings.ts';

/** The names of each input's columns, by link, as far as they are known. */
export type InputColumns = ReadonlyMap<string, readonly string[]>;

function listAt(job: Job, node: string, list: SettingPath): readonly unknown[] {
  return itemsOf(valueAt(job.nodes[node], list));
}

function namesAt(job: Job, node: string, list: SettingPath): string[] {
  return listAt(job, node, list).map((item) => textAt(item, ['name']) ?? '');
}

/** Gives each link into the lookup port the entry that the editor already shows for it. */
export function listLookups(job: Job, node: string): Job {
  const missing = draftOf(job, node).lookups.slice(listAt(job, node, ['lookups']).length);
  return insertItems(
    job,
    node,
    ['lookups'],
    missing.map(({ link }) => ({ link, keys: [] })),
  );
}

function insertItems(job: Job, node: string, list: SettingPath, items: readonly unknown[], at = Infinity): Job {
  return items.length === 0 ? job : setSetting(job, node, list, listAt(job, node, list).toSpliced(at, 0, ...items));
}

export function removeItems(job: Job, node: string, list: SettingPath, indexes: readonly number[]): Job {
  const left = listAt(job, node, list).filter((_item, at) => !indexes.includes(at));
  const isOptional = list.length === 1 && list[0] !== 'outputs';
  return setSetting(job, node, list, left.length === 0 && isOptional ? undefined : left);
}

/** Puts the items together, in their order, before the one that is now at `before`. */
export function moveItems(job: Job, node: string, list: SettingPath, indexes: readonly number[], before: number): Job {
  const items = listAt(job, node, list);
  const moved = items.filter((_item, at) => indexes.includes(at));
  const others = items.filter((_item, at) => !indexes.includes(at));
  return setSetting(job, node, list, others.toSpliced(placeAfterMove(indexes, before), 0, ...moved));
}

export function placeAfterMove(indexes: readonly number[], before: number): number {
  return before - indexes.filter((at) => at < before).length;
}

/** A name that is taken gets its row's name before it. */
export function mapColumns(job: Job, node: string, output: number, sources: readonly RowColumn[], at?: number): Job {
  const list = ['outputs', output, 'columns'];
  const taken = namesAt(job, node, list).map((name) => ({ name }));
  const columns = withMappedColumns(taken, sources).slice(taken.length);
  return insertItems(job, node, list, columns, at);
}

export function addVariables(job: Job, node: string, sources: readonly RowColumn[], at?: number): Job {
  const taken = namesAt(job, node, ['vars']);
  const variables = sources.map((source) => {
    const wanted = [source.column, camelCase(source.column)].find((name) => IDENTIFIER.test(name));
    const name = freeName(wanted ?? 'variable', taken);
    taken.push(name);
    return { name, value: columnExpression(source) };
  });
  return insertItems(job, node, ['vars'], variables, at);
}

/** Adds an item with a free name and an empty expression, or for `outputs`, no columns. */
export function addBlank(job: Job, node: string, list: SettingPath, stem: string, at?: number): Job {
  const name = freeName(stem, namesAt(job, node, list));
  return insertItems(job, node, list, [list.at(-1) === 'outputs' ? { name, columns: [] } : { name, value: '' }], at);
}

/** A column that is a key already gets the new value. */
export function setKey(job: Job, node: string, lookup: number, column: string, value: string): Job {
  const list = ['lookups', lookup, 'keys'];
  const at = listAt(job, node, list).findIndex((key) => textAt(key, ['column']) === column);
  return at < 0
    ? insertItems(job, node, list, [{ column, value }])
    : setSetting(job, node, [...list, at, 'value'], value);
}

/** Makes a lookup's rows start at this column. If it was a key, it stops being one, and its value is the moment. */
export function setAsOf(job: Job, node: string, lookup: number, column: string): Job {
  const { keys = [], asOf } = draftOf(job, node).lookups[lookup] ?? {};
  const at = keys.findIndex((key) => key.column === column);
  const rest = at < 0 ? job : removeItems(job, node, ['lookups', lookup, 'keys'], [at]);
  const dated = { column, value: keys[at]?.value ?? asOf?.value ?? '' };
  const edited = setSetting(rest, node, ['lookups', lookup, 'asOf'], dated);
  return asOf?.until === column ? edited : setEnd(edited, node, lookup, asOf?.until, asOf?.includesEnd);
}

/** Names the column at which the rows of an as-of lookup end, or none. */
export function setEnd(job: Job, node: string, lookup: number, column?: string, includesEnd = false): Job {
  const asOf = ['lookups', lookup, 'asOf'];
  const ended = setSetting(job, node, [...asOf, 'until'], column);
  return setSetting(ended, node, [...asOf, 'includesEnd'], (column !== undefined && includesEnd) || undefined);
}

/** Adds columns to the end of an expression. The joiner goes before each, unless an operator is waiting there. */
export function withColumnsAdded(source: string, sources: readonly RowColumn[], joiner: string): string {
  const [start, added] = [source.trimEnd(), sources.map(columnExpression).join(joiner)];
  if (/(^|[([{!])$/.test(start)) return start + added;
  return start + (/[-+*/%<>=&|?:,]$/.test(start) ? ' ' : joiner) + added;
}

/** The candidate with exactly this name, or else the first whose name differs only in case, accents and separators. */
export function sameNamed(name: string, candidates: readonly RowColumn[]): RowColumn | undefined {
  const loose = loosely(name);
  return (
    candidates.find(({ column }) => column === name) ??
    (loose === '' ? undefined : candidates.find(({ column }) => loosely(column) === loose))
  );
}

function loosely(name: string): string {
  return name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Fills empty expressions from what has their name, and gives an output that has no columns those of the inputs. */
export function mapByName(job: Job, node: string, inputs: InputColumns, only?: number): { job: Job; count: number } {
  const { main = '', lookups, vars, outputs, keepUnmatched } = draftOf(job, node);
  const columnsOf = (row: string) => (inputs.get(row) ?? []).map((column) => ({ row, column }));
  const own = columnsOf(main);
  const joined = [...own, ...lookups.flatMap(({ link }) => columnsOf(link))];
  const variables = vars.map(({ name }) => ({ row: 'vars', column: name }));
  const isKey = ({ row, column }: RowColumn) =>
    lookups.some(({ link, keys }) => link === row && keys.some((key) => key.column === column));

  let [edited, count] = [job, 0];
  function fill(output: DraftOutput, at: number): void {
    if (output.columns.length === 0) {
      const sources = readsMainOnly(output, { keepUnmatched }) ? own : joined.filter((source) => !isKey(source));
      edited = mapColumns(edited, node, at, sources);
      count += sources.length;
    }
    // A variable that has a column's name is there to stand in for it.
    const candidates = readsMainOnly(output, { keepUnmatched }) ? own : [...variables, ...joined];
    for (const [index, { name, value }] of output.columns.entries()) {
      const source = value.trim() === '' ? sameNamed(name, candidates) : undefined;
      if (source === undefined) continue;
      edited = setSetting(edited, node, ['outputs', at, 'columns', index, 'value'], columnExpression(source));
      count++;
    }
  }
  for (const [at, output] of outputs.entries()) if (at === (only ?? at)) fill(output, at);
  return { job: edited, count };
}
