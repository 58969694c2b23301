// Draws the pictures of docs/partitioning.md from what the engine really does with eight rows on three partitions.

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { compileJob } from '../main/jobs/compile.ts';
import { traceJob } from '../main/jobs/trace.ts';
import type { JobLink } from '../model/job.ts';
import { inRepository } from './repository.ts';

const KEYS = [4, 1, 7, 4, 2, 6, 1, 3];
const PARTITIONS = 3;
const COLOURS = ['#475569', '#2563eb', '#047857', '#c2410c', '#7c3aed', '#0e7490', '#be185d', '#4d7c0f'];

/** The settings of the links into a first filter, a second filter and a writer. */
type Settings = Partial<Record<'first' | 'second' | 'last', Omit<JobLink, 'from' | 'to'>>>;
/** Each picture shows the rows on one link, then on the next. */
type Picture = Settings & { readonly shows: 'first' | 'second' | 'last' };

const dealt = { partition: { method: 'round-robin' } } as const;
const PICTURES: Record<string, Picture> = {
  'round-robin': { shows: 'first', first: dealt },
  hash: { shows: 'first', first: { partition: { method: 'hash', keys: ['key'] } } },
  modulus: { shows: 'first', first: { partition: { method: 'modulus', keys: ['key'] } } },
  entire: { shows: 'first', first: { partition: { method: 'entire' } } },
  same: { shows: 'second', first: dealt, second: { partition: { method: 'same' } } },
  range: { shows: 'first', first: { partition: { method: 'range', keys: ['key'] } } },
  random: { shows: 'first', first: { partition: { method: 'random' } } },
  'collect-auto': collecting({ method: 'auto' }),
  'collect-ordered': collecting({ method: 'ordered' }),
  'collect-round-robin': collecting({ method: 'round-robin' }),
  'collect-sort-merge': {
    ...collecting({ method: 'sort-merge', keys: [{ column: 'key' }] }),
    second: { sort: [{ column: 'key' }] },
  },
};

function collecting(collect: JobLink['collect']): Picture {
  return { shows: 'last', first: { partition: { method: 'modulus', keys: ['key'] } }, last: { collect } };
}

async function lanesOf({ first, second, last, shows }: Picture, base: string): Promise<[number[][], number[][]]> {
  const keep = { component: 'filter', condition: 'row.key > 0' };
  const nodes = {
    read: { component: 'read-csv', path: 'in.csv', columns: [{ name: 'key', type: 'int' }] },
    one: keep,
    two: keep,
    write: { component: 'write-csv', path: 'out.csv' },
  };
  const links = {
    first: { from: 'read', to: 'one', ...first },
    second: { from: 'one', to: 'two', ...second },
    last: { from: 'two', to: 'write', ...last },
  };
  const { script = '' } = await compileJob('picture', JSON.stringify({ millrace: 1, nodes, links }));
  const { trace } = await traceJob({ script, base, args: [], partitions: PARTITIONS, request: { keep: KEYS.length } });
  const on = (link: string) => (trace?.[link] ?? []).map(({ rows }) => rows.map(({ key }) => Number(key)));
  if (shows === 'last') return [on('second'), on('last').slice(0, 1)];
  return [shows === 'first' ? [KEYS] : on('first'), on(shows)];
}

const CELL = 26;
const SIDE = 24 + KEYS.length * CELL;
const HEIGHT = 16 + PARTITIONS * CELL;

function drawLanes(lanes: readonly number[][], left: number): string[] {
  const top = (HEIGHT - lanes.length * CELL) / 2;
  return lanes.flatMap((keys, lane) => {
    const y = top + lane * CELL;
    const label = lanes.length > 1 ? [`<text x="${left + 8}" y="${y + 17}" fill="#64748b">${lane}</text>`] : [];
    const tiles = keys.map((key, at) => {
      const x = left + 22 + at * CELL;
      const tile = `<rect x="${x}" y="${y + 2}" width="22" height="22" rx="5" fill="${COLOURS[key] ?? ''}"/>`;
      return `${tile}<text x="${x + 11}" y="${y + 17}" fill="#fff">${key}</text>`;
    });
    return [...label, ...tiles];
  });
}

function draw([before, after]: [number[][], number[][]]): string {
  const width = 2 * SIDE + 64;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${HEIGHT}" viewBox="0 0 ${width} ${HEIGHT}" font-family="sans-serif" font-size="13" font-weight="600" text-anchor="middle">`,
    `<rect width="${width}" height="${HEIGHT}" rx="8" fill="#f1f5f9"/>`,
    ...drawLanes(before, 8),
    `<path d="M${SIDE + 18} ${HEIGHT / 2}h24m-7-6 7 6-7 6" fill="none" stroke="#64748b" stroke-width="2"/>`,
    ...drawLanes(after, SIDE + 52),
    '</svg>\n',
  ].join('\n');
}

const base = await mkdtemp(path.join(tmpdir(), 'millrace-pictures-'));
await writeFile(path.join(base, 'in.csv'), ['key', ...KEYS].join('\n'));
for (const [name, picture] of Object.entries(PICTURES))
  await writeFile(inRepository(`docs/images/${name}.svg`), draw(await lanesOf(picture, base)));
await rm(base, { recursive: true });
