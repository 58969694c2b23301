import { expect, it } from 'vitest';
import { jobOf, todosOf } from '../import-job.ts';
import { fileNode, node, rowsNode, schema } from '../item.ts';
import { failing, get, links, loop, oneRow, put, runTold, warn } from './parts.ts';

const nothing = (number) => node(`tChronometerStart_${number}`);

it('runs subjobs depth first, and asks each condition when its turn comes', async () => {
  const { said, exit } = await runTold([
    node('tPostjob_1'),
    [9, 8, 7, 6, 5, 4, 3, 2].map((number) => warn(number)),
    put(1, { n: '1' }),
    put(2, { n: '2' }),
    nothing(1),
    warn(1),
    warn(10),
    node('tPrejob_1'),
    links(
      'tPostjob_1 done tWarn_9',
      'tSetGlobalVar_1 ok tWarn_6',
      'tSetGlobalVar_1 done tChronometerStart_1',
      `tSetGlobalVar_1 if tWarn_4 ${get('n', 'Integer')} == 2`,
      `tSetGlobalVar_1 if tWarn_7 ${get('n', 'Integer')} == 1`,
      'tChronometerStart_1 ok tWarn_3',
      'tChronometerStart_1 done tWarn_2',
      'tWarn_2 ok tSetGlobalVar_2',
      'tWarn_4 ok tWarn_5',
      'tWarn_7 ok tWarn_8',
      'tWarn_6 done tWarn_5',
      'tPrejob_1 done tWarn_1',
    ),
  ]);
  expect([said.join(' '), exit]).toEqual(['1 2 3 4 5 6 5 10 9', 0]);
});

it('handles a failure in a loop, and exits with the code of a tDie', async () => {
  const { said, exit } = await runTold([
    loop(1, 1, 3),
    failing(1),
    [warn(1), warn(2, `"is " + ${get('tFileDelete_1_ERROR_MESSAGE')}.contains("absent")`), warn(3), warn(4)],
    node('tDie_1', { MESSAGE: '"stop"', CODE: 7 }),
    node('tPostjob_1'),
    links(
      'tLoop_1 each tFileDelete_1',
      'tLoop_1 ok tWarn_1',
      'tFileDelete_1 fails tWarn_2',
      'tLoop_1 error tWarn_3',
      'tWarn_3 ok tDie_1',
      'tPostjob_1 done tWarn_4',
    ),
  ]);
  expect([said, exit]).toEqual([['is true', '3', '4'], 7]);
});

it("gives a tLogCatcher's flow each message once", async () => {
  const columns = ['job', 'type', 'origin', 'priority Integer', 'message', 'code Integer'];
  const { files, exit } = await runTold([
    node('tLogCatcher_1', {}, schema(columns)),
    node(
      'tFileOutputDelimited_1',
      { FILENAME: '"log.csv"', APPEND: true, ROWSEPARATOR: '"\\n"', FIELDSEPARATOR: '";"' },
      schema(columns),
    ),
    loop(1, 1, 2),
    warn(1, `"pass " + ${get('tLoop_1_CURRENT_VALUE', 'Integer')}`),
    loop(2, 1, 2),
    failing(1),
    node('tDie_1', { MESSAGE: '"stop"' }),
    links(
      'tLogCatcher_1 row1 tFileOutputDelimited_1',
      'tLoop_1 each tWarn_1',
      'tLoop_2 each tFileDelete_1',
      'tLoop_2 error tDie_1',
    ),
  ]);
  expect(files['log.csv'].split('\n')).toEqual([
    'sample;tWarn;tWarn_1;4;pass 1;42',
    'sample;tWarn;tWarn_1;4;pass 2;42',
    expect.stringMatching(/^sample;Java Exception;tFileDelete_1;6;absent .*;1$/),
    'sample;tDie;tDie_1;5;stop;4',
    '',
  ]);
  expect(exit).toBe(4);
});

it('draws triggers straight through what becomes no node', () => {
  const job = jobOf([
    node('tPrejob_1'),
    nothing(3),
    warn(1),
    nothing(1),
    nothing(2),
    warn(2),
    links(
      'tPrejob_1 done tChronometerStart_3',
      'tWarn_1 ok tChronometerStart_1',
      'tChronometerStart_1 done tChronometerStart_2',
      'tChronometerStart_2 ok tWarn_2',
    ),
  ]);
  expect(Object.keys(job.nodes)).toEqual(['tWarn_1', 'tWarn_2']);
  expect(job.triggers).toEqual([{ from: 'tWarn_1', on: 'ok', to: 'tWarn_2' }]);
});

it('takes jobs that end anywhere, or do nothing', () => {
  const lone = jobOf([
    rowsNode('tFixedFlowInput_1', ['a'], ['x']),
    loop(1, 1, 2),
    nothing(1),
    links('tLoop_1 each tChronometerStart_1'),
  ]);
  expect(Object.values(lone.links ?? {}).map(({ from }) => from)).toContain('tFixedFlowInput_1');
  expect(Object.keys(jobOf([]).nodes)).toHaveLength(1);
  jobOf([nothing(1), warn(1), links('tChronometerStart_1 fails tWarn_1')]);
});

const flow = [
  oneRow(1, { a: '"x"' }),
  fileNode('tFileOutputDelimited_1', ['a'], 'out.csv'),
  links('tFixedFlowInput_1 row1 tFileOutputDelimited_1'),
];

it('lets several errors share one handler', () => {
  const job = jobOf([
    failing(1),
    failing(2),
    ...flow,
    links(
      'tFileDelete_1 ok tFileDelete_2',
      'tFileDelete_1 fails tFixedFlowInput_1',
      'tFileDelete_2 fails tFixedFlowInput_1',
    ),
  ]);
  expect(
    job.triggers
      ?.filter(({ on }) => on === 'error')
      .map(({ from }) => from)
      .sort(),
  ).toEqual(['tFileDelete_1', 'tFileDelete_2']);
});

it.each([
  [
    'a flow that two triggers start',
    [warn(1), warn(2), ...flow, links('tWarn_1 done tFixedFlowInput_1', 'tWarn_2 done tFixedFlowInput_1')],
    'once for each',
  ],
  ['a circle', [warn(1), warn(2), links('tWarn_1 ok tWarn_2', 'tWarn_2 ok tWarn_1')], 'in a circle'],
  [
    'a condition that it cannot read',
    [warn(1), warn(2), links('tWarn_1 if tWarn_2 Mine.test()')],
    'The condition that leads to `tWarn_2`',
  ],
  ['an iteration beside a flow', [...flow, warn(1), links('tFixedFlowInput_1 each tWarn_1')], 'for each row of'],
  ['a tDie that succeeds', [node('tDie_1', { CODE: 0 })], 'the code 0'],
])('refuses %s', (_name, parts, message) => {
  expect(todosOf(...parts)).toEqual([expect.stringContaining(message)]);
});
