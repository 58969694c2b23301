// The keys of traced rows: which columns to show a row by, and when two keys are equal.

import { parseEndpoint, type Job } from '../job.ts';
import { neededKeys } from '../needed-keys.ts';
import type { JobOutline } from '../outline.ts';
import type { PairSide } from '../requirement.ts';
import type { Cell, TracedRow } from '../trace.ts';
import { isNumberKind, typeOf, type Column } from '../values/column.ts';

/** Equal for keys that a node takes for equal. */
export function keyIdentity(row: TracedRow, keys: readonly Column[]): string {
  return JSON.stringify(keys.map((column) => comparable(row[column.name] ?? null, column)));
}

/** `7` and `7.00` are one number, whatever their types. */
function comparable(cell: Cell, column: Column): Cell {
  if (cell === null || !isNumberKind(typeOf(column).kind)) return cell;
  const text = String(cell);
  return /^-?\d+\.\d+$/.test(text) ? text.replace(/\.?0+$/, '') : text;
}

export function columnsNamed(outline: JobOutline, link: string, names: PairSide['keys']): Column[] {
  const columns = outline.links[link]?.columns ?? [];
  return names.flatMap((name) => columns.find((column) => column.name === name) ?? []);
}

function routeKeys({ links }: JobOutline, link: string): string[] {
  const route = links[link]?.placing?.route;
  const keys = route === undefined || route.kind === 'direct' ? [] : route.keys;
  return keys.map((key) => (typeof key === 'string' ? key : key.column));
}

/** A method can be understood only by the keys that it goes by, even if its node needs others. */
export function methodKeys(job: Job, outline: JobOutline, link: string): Column[] {
  const names = routeKeys(outline, link);
  return names.length > 0 ? columnsNamed(outline, link, names) : shownKeys(job, outline, link);
}

/** What its node needs, or else what the link goes by or is sorted on, or else its first column. */
export function shownKeys(job: Job, outline: JobOutline, link: string): Column[] {
  const { columns = [], placing } = outline.links[link] ?? {};
  const candidates = [
    neededKeys(outline, parseEndpoint(job.links?.[link]?.to ?? '').node, link),
    routeKeys(outline, link),
    placing?.sort?.keys.map(({ column }) => column) ?? [],
  ];
  const names = candidates.find((some) => some.length > 0);
  return names ? columnsNamed(outline, link, names) : columns.slice(0, 1);
}
