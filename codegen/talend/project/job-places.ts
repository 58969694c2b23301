// Which file each imported job gets.

import { JOB_SUFFIX } from '../../../model/job.ts';
import type { Item } from './catalogue.ts';

/** For children that lie outside what was chosen. */
const CALLED = 'called';

const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d|node_modules)(?=\.|$)/i;

/** A name that every system takes, that the studio lists, and that leads to no other folder. */
function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{M}\p{N}_. -]|^[. -]|[. ]$/gu, '_').replace(DEVICE, '$&_') || '_';
}

/** Gives each item its path from the folder of the import, the same whenever it is asked. */
export function jobPlaces(chosen: string, jobs: readonly Item[]): (item: Item) => string {
  const depth = chosen === '' ? 0 : chosen.split('/').length;
  const homes = new Set(jobs.filter(({ folders }) => folders.includes('process')).map(({ home }) => home));
  const places = new Map<Item, string>();
  const taken = new Set<string>();

  function foldersOf(item: Item): string[] {
    const start = item.folders.indexOf('process');
    const inProject = item.folders.slice(start + 1);
    if (!jobs.includes(item)) return [CALLED, ...inProject];
    if (start < depth) return item.folders.slice(depth);
    return [...(homes.size > 1 ? item.folders.slice(depth, start) : []), ...inProject];
  }

  function placeOf(item: Item): string {
    const known = places.get(item);
    if (known !== undefined) return known;
    const stem = [...foldersOf(item), item.name].map(plainName).join('/');
    let free = stem;
    for (let count = 2; taken.has(free.toLowerCase()); count += 1) free = `${stem}_${count}`;
    taken.add(free.toLowerCase());
    places.set(item, free + JOB_SUFFIX);
    return free + JOB_SUFFIX;
  }

  jobs.forEach(placeOf);
  return placeOf;
}
