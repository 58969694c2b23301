import { expect, it } from 'vitest';
import { readItem } from '../../../../codegen/talend/item/read-item.ts';
import { inFolder } from '../../../runtime/control/project-folder.ts';
import { scratchFolder } from '../../../support/scratch-folder.ts';
import { imported, todosOf } from '../import-job.ts';
import { context, item, node, rowsNode } from '../item.ts';
import { get, links, saidIn, warn } from './parts.ts';

const scratch = scratchFolder();

const child = item(
  context({ city: 'own', n: ['Integer', ''], set: 'usual' }),
  context({ city: 'own', n: ['Integer', ''], set: 'test' }, 'Test'),
  warn(1, 'context.city + " " + context.n + " " + context.set'),
  node('tDie_1', { MESSAGE: '"too many"', CODE: 9 }),
  links('tWarn_1 if tDie_1 context.n != null && context.n > 5'),
);
const project = {
  child: ({ id }) => (id === '_id' ? { path: 'child.job.json', job: readItem(child, 'child') } : undefined),
};
const call = (number, settings) =>
  node(`tRunJob_${number}`, { PROCESS: 'child', 'PROCESS:PROCESS_TYPE_PROCESS': 'SHOP:_id', ...settings });

it('runs a child in the set that the node names, with what it passes', async () => {
  const parent = item(
    context({ city: 'Lyon', n: ['Integer', 2] }),
    context({ city: 'Oslo', n: ['Integer', 3] }, 'Prod'),
    call(1, {}),
    call(2, { TRANSMIT_WHOLE_CONTEXT: true, 'PROCESS:PROCESS_TYPE_CONTEXT': 'Test' }),
    call(3, {
      DIE_ON_CHILD_ERROR: false,
      CONTEXTPARAMS: [{ PARAM_NAME_COLUMN: 'n', PARAM_VALUE_COLUMN: 'context.n * 2' }],
    }),
    warn(1, `"code " + ${get('tRunJob_3_CHILD_RETURN_CODE', 'Integer')}`),
    links('tRunJob_3 ok tWarn_1'),
  );
  const { run, problems } = await inFolder(scratch, imported(parent, project).job, {
    'child.job.json': JSON.stringify(imported(child).job),
  });
  expect(problems).toEqual([]);
  const { stderr, exit } = await run('--env=Prod');
  expect([saidIn(stderr), exit]).toEqual([['own null usual', 'Oslo 3 test', 'own 6 usual', 'code 9'], 0]);
});

it('runs a child for each row of its input, and goes on after the last', async () => {
  const CONTEXTPARAMS = ['city', 'n'].map((name) => ({ PARAM_NAME_COLUMN: name, PARAM_VALUE_COLUMN: `row1.${name}` }));
  const parent = item(
    rowsNode('tFixedFlowInput_1', ['city', 'n Integer'], ['Lyon;1', 'Oslo;']),
    call(1, { CONTEXTPARAMS }),
    warn(1, '"end"'),
    links('tFixedFlowInput_1 row1 tRunJob_1', 'tRunJob_1 done tWarn_1'),
  );
  const { run, problems } = await inFolder(scratch, imported(parent, project).job, {
    'child.job.json': JSON.stringify(imported(child).job),
  });
  expect(problems).toEqual([]);
  expect(saidIn((await run()).stderr)).toEqual(['Lyon 1 usual', 'Oslo null usual', 'end']);
});

it('leaves a placeholder for a child that is not there', () => {
  expect(todosOf(call(1, {}))).toEqual([expect.stringContaining('the job `child`')]);
});
