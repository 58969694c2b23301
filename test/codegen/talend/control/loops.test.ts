import { expect, it } from 'vitest';
import { jobOf, todosOf } from '../import-job.ts';
import { connect, fileNode, node, rowsNode, schema } from '../item.ts';
import { get, links, loop, oneRow, runTold, toFlow, warn } from './parts.ts';

const value = (number) => get(`tLoop_${number}_CURRENT_VALUE`, 'Integer');
const each = (...values) => node('tForeach_1', { VALUES: values.map((VALUE) => ({ VALUE })) });

it('nests loops, and gathers the rows of all their passes', async () => {
  const { said, files } = await runTold([
    each('"a"', '"b"'),
    node('tLoop_1', { FORLOOP: true, FROM: 5, TO: 2, STEP: -2, INCREASE: false }),
    toFlow(1, {
      text: `${get('tForeach_1_CURRENT_VALUE')} + ${value(1)}`,
      'pass Integer': get('tLoop_1_CURRENT_ITERATION', 'Integer'),
    }),
    fileNode('tFileOutputDelimited_1', ['text', 'pass Integer'], 'nested.csv'),
    node('tLoop_2', {
      FORLOOP: false,
      WHILELOOP: true,
      DECLARATION: '"int i=0"',
      CONDITION: '"i<4"',
      ITERATION: '"i+=2"',
    }),
    warn(1, `"while " + ${get('tLoop_2_CURRENT_ITERATION', 'Integer')}`),
    rowsNode('tFixedFlowInput_1', ['name', 'n Integer'], ['x;1', 'y;']),
    node('tFlowToIterate_1', { DEFAULT_MAP: true }),
    warn(2, `${get('row2.name')} + row2.n`),
    rowsNode('tFixedFlowInput_2', ['a'], ['p', 'q']),
    warn(3),
    links('tFixedFlowInput_2 each tWarn_3'),
    links(
      'tForeach_1 each tLoop_1',
      'tLoop_1 each tIterateToFlow_1',
      'tIterateToFlow_1 row1 tFileOutputDelimited_1',
      'tForeach_1 ok tLoop_2',
    ),
    links('tLoop_2 each tWarn_1', 'tFixedFlowInput_1 row2 tFlowToIterate_1', 'tFlowToIterate_1 each tWarn_2'),
  ]);
  expect(files['nested.csv']).toBe('a5;1\na3;2\nb5;1\nb3;2\n');
  expect(said).toEqual(['while 1', 'while 2', 'x1', 'ynull', '3', '3']);
});

it('needs no passes for a loop that only makes rows', () => {
  const job = jobOf([
    loop(1, 1, 3),
    toFlow(1, { 'n Integer': value(1) }),
    fileNode('tFileOutputDelimited_1', ['n Integer'], 'out.csv'),
    links('tLoop_1 each tIterateToFlow_1', 'tIterateToFlow_1 row1 tFileOutputDelimited_1'),
  ]);
  expect(job.triggers).toBeUndefined();
  expect(job.context).toBeUndefined();
});

const united = [
  loop(1, 1, 2),
  oneRow(1, { 'n Integer': value(1) }),
  node('tUnite_1', {}, schema(['n Integer'])),
  links('tLoop_1 each tFixedFlowInput_1', 'tFixedFlowInput_1 row1 tUnite_1'),
];

it('passes the rows of all passes through one tUnite', async () => {
  const { files, said } = await runTold([
    ...united,
    oneRow(2, { 'n Integer': '9' }),
    fileNode('tFileOutputDelimited_1', ['n Integer'], 'out.csv'),
    warn(1, `"pass " + ${get('tFixedFlowInput_1_NB_LINE', 'Integer')}`),
    warn(2, `"all " + ${get('tFileOutputDelimited_1_NB_LINE', 'Integer')}`),
    links(
      'tFixedFlowInput_2 row2 tUnite_1',
      'tUnite_1 row3 tFileOutputDelimited_1',
      'tFixedFlowInput_1 done tWarn_1',
      'tLoop_1 ok tWarn_2',
    ),
  ]);
  expect([files['out.csv'], said]).toEqual(['1\n2\n9\n', ['pass 1', 'pass 1', 'all 3']]);
});

it('gathers afresh in each pass of an outer loop, and looks up in the last pass only', async () => {
  const keys = [{ INPUT_COLUMN: 'n', LOOKUP_COLUMN: 'row5.n' }];
  const { said } = await runTold([
    loop(2, 1, 2),
    warn(2, '"outer"'),
    ...united,
    warn(1, '"" + row2.n'),
    links('tLoop_2 each tWarn_2', 'tWarn_2 done tLoop_1', 'tUnite_1 row2 tWarn_1'),
    rowsNode('tFixedFlowInput_4', ['n Integer'], ['1', '2', '3']),
    loop(5, 1, 2),
    oneRow(5, { 'n Integer': value(5) }),
    node('tJoin_1', { JOIN_KEY: keys, USE_INNER_JOIN: true }, schema(['n Integer'])),
    warn(3, '"found " + row6.n'),
    connect('tFixedFlowInput_5', 'tJoin_1', 'row5', 'FLOW', { lineStyle: 8 }),
    links('tLoop_5 each tFixedFlowInput_5', 'tFixedFlowInput_4 row4 tJoin_1', 'tJoin_1 row6 tWarn_3'),
  ]);
  expect(said).toEqual(['outer', '1', '2', 'outer', '1', '2', 'found 2']);
});

it.each([
  [
    "a pass's value behind a tUnite",
    [...united, warn(1, `"" + ${value(1)}`), links('tUnite_1 row2 tWarn_1')],
    'while rows pass',
  ],
  [
    'a loop on a condition',
    [node('tLoop_1', { WHILELOOP: true, DECLARATION: '""', CONDITION: 'context.more', ITERATION: '""' })],
    'while a condition holds',
  ],
  [
    'a step that leads away',
    [node('tLoop_1', { FORLOOP: true, FROM: 1, TO: 5, STEP: -1, INCREASE: true })],
    'towards its end',
  ],
])('refuses %s', (_name, parts, message) => {
  expect(todosOf(...parts)).toEqual([expect.stringContaining(message)]);
});
