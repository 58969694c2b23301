import { expect, it } from 'vitest';
import { checkJob } from '../../../codegen/pipeline.ts';
import { jobSchema } from '../../../model/job.ts';
import { laneCounts, laneView, type TracedJob } from '../../../model/lanes/lane-view.ts';
import { libraryJoin } from '../../renderer/partitioned-jobs.ts';

const lane = (ids: number[], count = ids.length) => ({ count, rows: ids.map((id) => ({ book_id: id })) });

/** Book 1 meets its loan, and book 2 does not. */
function traced(changes: object = {}, alone = lane([1, 2])): TracedJob {
  const job = jobSchema.parse({ ...libraryJoin, ...changes });
  const links = {
    books: { given: [lane([1, 2]), lane([])], taken: [lane([1]), lane([2])] },
    loans: { given: [lane([1, 2]), lane([])], taken: [lane([1, 2]), lane([])] },
    borrowed: { given: [lane([1]), lane([])], taken: [lane([1]), lane([])], alone },
  };
  // As the page gets it.
  const outline = JSON.parse(JSON.stringify(checkJob(JSON.stringify(job)).outline));
  return { job, outline, result: { partitions: 2, elapsedMs: 0, links } };
}

function lookingUp(value: string) {
  const match = {
    component: 'map',
    lookups: [{ link: 'loans', keys: [{ column: 'book_id', value }] }],
    outputs: [{ name: 'out', columns: [{ name: 'book_id', value: 'books.book_id' }] }],
  };
  const { books, loans, borrowed } = libraryJoin.links;
  return {
    nodes: { ...libraryJoin.nodes, match },
    links: { books: { ...books, to: 'match.main' }, loans: { ...loans, to: 'match.lookup' }, borrowed },
  };
}

it('shows a link into a join with the join, and what it lacks against one partition', () => {
  const view = laneView(traced(), { link: 'loans' });
  expect(view).toMatchObject({
    node: 'match',
    tracks: [{ link: 'books' }, { link: 'loans' }, { link: 'borrowed', isOutput: true }],
    stranding: { of: 'pairs', total: 2, broken: 1 },
    shortfalls: [{ missing: [{ book_id: 2 }], extra: [] }],
  });
  expect(view && laneCounts(view)).toEqual([3, 1]);
});

it('calls no row missing when only the first rows were kept', () => {
  const view = laneView(traced({}, lane([1, 2], 900)), { node: 'match' });
  expect(view?.shortfalls).toMatchObject([{ rows: { one: 900, many: 1 }, missing: [] }]);
});

it('shows a writer’s rows as they set out and as they are collected', () => {
  expect(laneView(traced(), { node: 'save' })).toMatchObject({
    tracks: [{ link: 'borrowed', lanes: [{ count: 1 }, { count: 0 }] }],
    collected: { lanes: [{ count: 1 }] },
  });
});

it('marks a lookup’s stranded rows, unless its key is computed', () => {
  expect(laneView(traced(lookingUp('books.book_id')), { node: 'match' })?.stranding?.broken).toBe(1);
  const computed = laneView(traced(lookingUp('books.book_id + 1')), { node: 'match' });
  expect(computed).toMatchObject({ hasComputedKey: true, stranding: undefined });
});

it('shows nothing of a place that the run did not have', () => {
  expect(laneView(traced(), { link: 'new' })).toBeUndefined();
  expect(laneView(traced(), { node: 'new' })).toBeUndefined();
});
