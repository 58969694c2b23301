import { expect, it } from 'vitest';
import { componentOutlines } from '../../../components-lib/index.ts';
import { canRelink, canSplice, relink, removeAndJoin, spliceNode } from '../../../model/edits/rewiring.ts';
import type { Job } from '../../../model/job.ts';

const components = componentOutlines();
const read = { component: 'read-csv' };
const hashed = { partition: { method: 'hash' as const, keys: ['id'] }, sort: [{ column: 'id' }] };
const job: Job = {
  millrace: 1,
  nodes: {
    ...{ a: read, b: read, keep: { component: 'filter' }, all: { component: 'union' } },
    enrich: { component: 'map', lookups: [{ link: 'cities', join: 'inner' }], outputs: [{ name: 'out' }] },
  },
  links: {
    first: { from: 'a', to: 'all', ...hashed },
    second: { from: 'b', to: 'all' },
    cities: { from: 'b', to: 'enrich.lookup' },
  },
};
const port = (node: string, name: string) => ({ node, port: name });

it('keeps a spliced link’s name for a map that reads it', () => {
  const spliced = spliceNode(job, components, 'cities', 'keep');
  expect(spliced.links).toMatchObject({
    citiesIn: { from: 'b', to: 'keep' },
    cities: { from: 'keep', to: 'enrich.lookup' },
  });
  expect(spliced.nodes).toEqual(job.nodes);
});

it('keeps the partitioning, the sort and a union’s order with the node that they were for', () => {
  expect(Object.entries(spliceNode(job, components, 'first', 'keep').links ?? {}).slice(0, 3)).toEqual([
    ['first', { from: 'a', to: 'keep' }],
    ['keepRows', { from: 'keep', to: 'all', ...hashed }],
    ['second', job.links?.second],
  ]);
});

it('splices only an unlinked node that rows pass through', () => {
  expect(['keep', 'all', 'a'].map((node) => canSplice(job, components, node))).toEqual([true, false, false]);
});

it.each(['first', 'second', 'cities'])('gives back the links as they were when a node in %s is removed', (link) => {
  const joined = removeAndJoin(spliceNode(job, components, link, 'keep'), components, ['keep']);
  expect(JSON.stringify(joined.links)).toBe(JSON.stringify(job.links));
  expect(joined.nodes.enrich).toEqual(job.nodes.enrich);
});

it('does not give all the rows to a link that had only the rejected ones', () => {
  const links = { rows: { from: 'a', to: 'keep' }, bad: { from: 'keep.reject', to: 'all' } };
  expect(removeAndJoin({ ...job, links }, components, ['keep']).links).toBeUndefined();
});

it('passes a partitioner on to a link that kept its partitions', () => {
  const links: Job['links'] = {
    rows: { from: 'a', to: 'keep', partition: hashed.partition },
    kept: { from: 'keep', to: 'all', partition: { method: 'same' } },
  };
  expect(removeAndJoin({ ...job, links }, components, ['keep']).links).toEqual({
    rows: { from: 'a', to: 'all', partition: hashed.partition },
  });
});

it('keeps a link’s settings when its source changes, and drops them when it enters another node', () => {
  const fromB = relink(job, components, 'first', port('b', 'out'), port('all', 'in'));
  expect(fromB.links?.first).toEqual({ from: 'b', to: 'all', ...hashed });
  const toMap = relink(job, components, 'first', port('a', 'out'), port('enrich', 'lookup'));
  expect(toMap.links?.first).toEqual({ from: 'a', to: 'enrich.lookup' });
  expect(toMap.nodes.enrich?.lookups).toMatchObject([{ link: 'cities' }, { link: 'first' }]);
});

it('lets a link keep the port that it fills, but not close a cycle', () => {
  const chain = { ...job, links: { rows: { from: 'a', to: 'keep' }, kept: { from: 'keep', to: 'all' } } };
  expect(canRelink(chain, components, 'rows', port('b', 'out'), port('keep', 'in'))).toBe(true);
  expect(canRelink(chain, components, 'rows', port('all', 'out'), port('keep', 'in'))).toBe(false);
});
