import { expect, it } from 'vitest';
import { followRename } from '../../../codegen/references/rename.ts';
import { componentOutlines } from '../../../components-lib/index.ts';
import { withConsequences, withNewName } from '../../../model/edits/renames.ts';
import { set, triggers } from '../../support/control-parts.ts';
import { job, read } from '../../support/job-parts.ts';
import { checkOf } from '../../support/run-job.ts';

const steered = job(
  {
    load: read('in.csv', 'n int'),
    keep: { component: 'keep-rows' },
    remember: set({ most: 'counts.rows + (errors.keep?.length ?? 0)' }),
    again: { component: 'kept-rows', from: 'keep' },
    some: { component: 'filter', condition: 'row.n < context.most' },
  },
  { rows: 'load > keep', all: 'again > some', out: 'some > out.csv' },
  {
    context: { most: { type: 'int' } },
    triggers: triggers('remember if again: totals.rows > context.most && errors.keep === null'),
  },
);

it.each([
  [{ kind: 'link', from: 'rows', to: 'fresh' }, /\brows\b(?<!-rows)/],
  [{ kind: 'node', from: 'keep', to: 'fresh' }, /\bkeep\b(?!-)/],
  [{ kind: 'context', from: 'most', to: 'fresh' }, /\bmost\b/],
  [{ kind: 'setting', node: 'load', path: ['columns', 0, 'name'], to: 'fresh' }, /row\.n\b/],
])('conditions, control nodes and kept rows follow %j', (rename, old) => {
  const renamed = withConsequences(withNewName(steered, componentOutlines(), rename), followRename(steered, rename));
  expect(JSON.stringify(steered)).toMatch(old);
  expect(JSON.stringify(renamed)).not.toMatch(old);
  expect(checkOf(renamed).outline.diagnostics).toEqual([]);
});
