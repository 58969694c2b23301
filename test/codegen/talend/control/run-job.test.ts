import { expect, it } from 'vitest';
import { readItem } from '../../../../codegen/talend/item/read-item.ts';
import { inFolder } from '../../../runtime/control/project-folder.ts';
import { scratchFolder } from '../../../support/scratch-folder.ts';
import { context, imported, item, node } from '../item.ts';
import { get, links, saidIn, todosOf, warn } from './parts.ts';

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

it('leaves a placeholder for a child that is not there', () => {
  expect(todosOf(call(1, {}))).toEqual([expect.stringContaining('the job `child`')]);
});
