import { expect, it } from 'vitest';
import { componentOutlines } from '../../components-lib/index.ts';
import { searchJob } from '../../model/job-search.ts';
import type { Job } from '../../model/job.ts';

const job: Job = {
  millrace: 1,
  nodes: { byCity: { component: 'sort', keys: [{ column: 'city_id' }] }, save: { component: 'write-csv' } },
  links: { rows: { from: 'byCity', to: 'save' } },
  notes: [{ text: 'One City each', at: [0, 0], size: [100, 50] }],
};
const links = { rows: { columns: [{ name: 'city', type: 'string', nullable: false }] } };
const placesOf = (query: string) =>
  searchJob(job, { diagnostics: [], nodes: {}, links, subjobs: [] }, componentOutlines(), query).map(
    ({ place }) => place,
  );

it('finds a text in columns, names, settings and notes, whole matches first', () => {
  expect(placesOf('CITY')).toEqual([
    { link: 'rows' },
    { node: 'byCity' },
    { node: 'byCity', path: ['keys', 0, 'column'] },
    { note: 0 },
  ]);
});

it('finds a node by what Talend calls its component', () => {
  expect(placesOf('tSortRow')).toEqual([{ node: 'byCity' }]);
});
