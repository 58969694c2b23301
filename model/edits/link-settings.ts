// Edits of how a link's rows are partitioned, collected and sorted.

import { applyFix, type LinkChanges } from '../fix.ts';
import { parseEndpoint, type Job } from '../job.ts';
import { ascending, type SortKey } from '../order.ts';
import type { JobOutline } from '../outline.ts';
import { neededKeys } from '../needed-keys.ts';
import { isKeyed, type CollectMethod, type PartitionMethod } from '../route.ts';
import { columnName, sortKeys } from '../setting-schemas.ts';
import type { Column } from '../values/column.ts';
import { mapEntries } from './entries.ts';

/** The columns that a method can go by. */
export function keyChoices(method: PartitionMethod, columns: readonly Column[]): string[] {
  return columns.filter(({ type }) => method !== 'modulus' || type === 'int').map(({ name }) => name);
}

/** A keyed method keeps the link's keys, or else takes those that the node needs, or else the first column. */
export function choosePartitioner(job: Job, outline: JobOutline, link: string, method: PartitionMethod): Job {
  if (!isKeyed(method)) return change(job, link, { partition: method === 'auto' ? null : { method }, collect: null });
  const { partition, to = '' } = job.links?.[link] ?? {};
  const choices = keyChoices(method, outline.links[link]?.columns ?? []);
  const wanted = [partition?.keys ?? [], neededKeys(outline, parseEndpoint(to).node, link), choices.slice(0, 1)];
  const [keys = []] = wanted.map((some) => some.filter((key) => choices.includes(key))).filter((some) => some.length);
  return change(job, link, {
    partition: { method, keys: method === 'modulus' ? keys.slice(0, 1) : keys },
    collect: null,
  });
}

/** Sort-merge keeps the link's keys, or else takes the order that the rows come in, or else the first column. */
export function chooseCollector(job: Job, outline: JobOutline, link: string, method: CollectMethod): Job {
  if (method !== 'sort-merge') {
    return change(job, link, { collect: method === 'auto' ? null : { method }, partition: null });
  }
  const columns = outline.links[link]?.columns?.map(({ name }) => name) ?? [];
  const wanted = [
    job.links?.[link]?.collect?.keys ?? [],
    orderBefore(job, outline, link),
    ascending(columns.slice(0, 1)),
  ];
  const keys = wanted.find((some) => some.length > 0 && some.every(({ column }) => columns.includes(column))) ?? [];
  return change(job, link, { collect: { method, keys: [...keys] }, partition: null });
}

/** A guess, from the node that gives the link's rows. The checker says if it is wrong. */
function orderBefore(job: Job, outline: JobOutline, link: string): readonly SortKey[] {
  const giver = parseEndpoint(job.links?.[link]?.from ?? '').node;
  const node = job.nodes[giver];
  if (node?.component === 'sort') return sortKeys(columnName).safeParse(node.keys).data ?? [];
  const [input = ''] = Object.entries(job.links ?? {}).find(([, { to }]) => parseEndpoint(to).node === giver) ?? [];
  const keys = neededKeys(outline, giver, input);
  return keys.length > 0 ? ascending(keys) : (job.links?.[input]?.sort ?? []);
}

export function setPartitionKeys(job: Job, link: string, keys: readonly string[]): Job {
  return change(job, link, { partition: { ...job.links?.[link]?.partition, keys: [...keys] } });
}

export function setCollectKeys(job: Job, link: string, keys: readonly SortKey[]): Job {
  return change(job, link, { collect: { ...job.links?.[link]?.collect, keys: [...keys] } });
}

export function setLinkSort(job: Job, link: string, keys: readonly SortKey[]): Job {
  return change(job, link, { sort: keys.length > 0 ? [...keys] : null });
}

/** The links into the node lose their partitioner or collector, which would now be invalid. */
export function setSequential(job: Job, name: string, isSequential: boolean): Job {
  const node = job.nodes[name];
  if (node === undefined) return job;
  const dropped: LinkChanges = isSequential ? { partition: null } : { collect: null };
  const links = mapEntries(job.links ?? {}, ({ to }) => (parseEndpoint(to).node === name ? dropped : {}));
  const switched = { ...job, nodes: { ...job.nodes, [name]: { ...node, sequential: isSequential || undefined } } };
  return job.links ? applyFix(switched, { links }) : switched;
}

function change(job: Job, link: string, changes: LinkChanges): Job {
  return applyFix(job, { links: { [link]: changes } });
}
