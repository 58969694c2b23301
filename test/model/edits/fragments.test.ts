import { expect, it } from 'vitest';
import { checkJob, generateCode } from '../../../codegen/pipeline.ts';
import { componentOutlines } from '../../../components-lib/index.ts';
import { fragmentOf, linkRenames, pasteFragment } from '../../../model/edits/fragments.ts';
import { addNotes } from '../../../model/edits/notes.ts';
import { emptyJob } from '../../../model/edits/sections.ts';
import { formatJob } from '../../../model/job-text.ts';
import type { Job } from '../../../model/job.ts';

const components = componentOutlines();
const text = { type: 'string', value: '' };
const job: Job = {
  millrace: 1,
  context: { database: text, since: text, wanted: text, folder: text },
  environments: { live: { database: 'live', folder: 'out' }, test: { folder: 'tmp' } },
  nodes: {
    load: {
      component: 'read-db',
      url: 'sqlite:${database}.db',
      query: "select a from t where a > :since and a <> ':folder'",
      columns: [{ name: 'a', type: 'string' }],
    },
    keep2: { component: 'filter', condition: 'row.a === context.wanted' },
    save: { component: 'write-csv', path: '${folder}/a.csv' },
  },
  links: { rows: { from: 'load', to: 'keep2' }, kept: { from: 'keep2', to: 'save' } },
  layout: { load: [0, 0], keep2: [300, 0], save: [600, 0] },
};
const copied = fragmentOf(job, components, { nodes: ['load', 'keep2'], notes: [] });
const HERE = { x: 0, y: 0 };

it('copies the links among the nodes, and the variables that they use', () => {
  expect(Object.keys(copied.links ?? {})).toEqual(['rows']);
  expect(Object.keys(copied.context ?? {})).toEqual(['database', 'since', 'wanted']);
  expect(copied.environments).toEqual({ live: { database: 'live' } });
});

it('takes every variable along where an expression’s use of them cannot be told', () => {
  const nodes = { keep: { component: 'filter', condition: 'context["wan" + "ted"] === row.a' } };
  expect(fragmentOf({ ...job, nodes }, components, { nodes: ['keep'], notes: [] }).context).toEqual(job.context);
});

it('leaves a variable that the job already has as it is, in every environment', () => {
  const own: Job = { ...emptyJob(), context: { database: { type: 'string', secret: true } } };
  const pasted = pasteFragment(own, copied, HERE).job;
  expect(pasted.context).toEqual({ database: own.context?.database, since: text, wanted: text });
  expect(pasted.environments).toBeUndefined();
});

it('gives pasted nodes free names, and has their links and places follow', () => {
  const pasted = pasteFragment({ ...job, links: undefined }, copied, { x: 0, y: 200 });
  expect(pasted.nodes).toEqual(['load2', 'keep3']);
  expect(pasted.job.links).toEqual({ rows: { from: 'load2', to: 'keep3' } });
  expect(pasted.job.layout).toEqual({ ...job.layout, load2: [0, 200], keep3: [300, 200] });
});

it('never renames a link to what a copied map calls a lookup that was left behind', () => {
  const fragment = { ...copied, nodes: { ...copied.nodes, map: { component: 'map', lookups: [{ link: 'rows2' }] } } };
  expect([...linkRenames(job, components, fragment)]).toEqual([['rows', 'rows3']]);
});

it('generates the same code with notes as without', async () => {
  const codeOf = (one: Job) => generateCode(checkJob(formatJob(one)), 'job');
  const noted = addNotes(job, [{ text: 'Mind the limit', at: [0, 0], size: [200, 80] }]).job;
  expect(await codeOf(noted)).toBe(await codeOf(job));
});
