import { describe, expect, it } from 'vitest';
import { checkJob } from '../../../codegen/pipeline.ts';
import { chooseCollector, choosePartitioner, setLinkSort, setSequential } from '../../../model/edits/link-settings.ts';
import { withTaps } from '../../../model/edits/taps.ts';
import { formatJob } from '../../../model/job-text.ts';
import { jobSchema, type Job } from '../../../model/job.ts';
import type { PartitionMethod } from '../../../model/route.ts';
import { libraryJoin, shopTotals } from '../../renderer/partitioned-jobs.ts';

const outlineOf = (job: Job) => checkJob(formatJob(job)).outline;
const codesOf = (job: Job) => outlineOf(job).diagnostics.map(({ code }) => code);
const library = jobSchema.parse(libraryJoin);

function totalsBy(groupBy: string[], partition?: object): Job {
  const job = shopTotals(partition);
  return jobSchema.parse({ ...job, nodes: { ...job.nodes, total: { ...job.nodes.total, groupBy } } });
}

describe('choosing a method', () => {
  const chosen = (job: Job, method: PartitionMethod) =>
    choosePartitioner(job, outlineOf(job), 'sales', method).links?.sales?.partition;

  it('proposes the keys that the node needs, and for modulus one int among them', () => {
    expect(chosen(totalsBy(['item', 'shop']), 'hash')).toEqual({ method: 'hash', keys: ['item', 'shop'] });
    expect(chosen(totalsBy(['item', 'shop']), 'modulus')).toEqual({ method: 'modulus', keys: ['shop'] });
  });

  it('keeps the link’s own keys between keyed methods, and drops them for any other', () => {
    const job = totalsBy(['item', 'shop'], { method: 'hash', keys: ['item'] });
    expect(chosen(job, 'range')).toEqual({ method: 'range', keys: ['item'] });
    expect(chosen(job, 'entire')).toEqual({ method: 'entire' });
    expect(chosen(job, 'auto')).toBeUndefined();
  });

  it('merges on the keys of the sort node before the link', () => {
    const keys = [{ column: 'qty', order: 'desc' }];
    const job = jobSchema.parse({
      ...shopTotals(),
      nodes: { ...shopTotals().nodes, total: { component: 'sort', keys } },
    });
    const merged = chooseCollector(job, outlineOf(job), 'totals', 'sort-merge');
    expect(merged.links?.totals?.collect).toEqual({ method: 'sort-merge', keys });
    expect(codesOf(merged)).toEqual([]);
  });
});

it('leaves no empty sort in the file', () => {
  expect(setLinkSort(library, 'books', []).links?.books).not.toHaveProperty('sort');
});

it('keeps the links into a node valid as it turns sequential and back', () => {
  const sequential = setSequential(library, 'match', true);
  expect(codesOf(sequential)).toEqual([]);
  const collecting = chooseCollector(sequential, outlineOf(sequential), 'books', 'ordered');
  const parallel = setSequential(collecting, 'match', false);
  expect(codesOf(parallel)).toEqual([]);
  expect(formatJob(parallel)).not.toMatch(/sequential|collect/);
});

it('taps every link under free names, and changes nothing of how the others are placed', () => {
  const { borrowed, ...links } = library.links ?? {};
  const job = jobSchema.parse({ ...library, links: { ...links, tap: borrowed } });
  const tapped = withTaps(job);
  expect([...tapped.taps.keys()]).toEqual(['books', 'loans', 'tap']);
  expect([...tapped.taps.values()]).not.toContain('tap');
  expect(outlineOf(tapped.job).links).toMatchObject(outlineOf(job).links);
});
