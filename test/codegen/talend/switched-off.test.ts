import { expect, it } from 'vitest';
import { get, links, runTold, warn } from './control/parts.ts';
import { jobOf, todosOf } from './import-job.ts';
import { connect, node, rowsNode, schema } from './item.ts';

const source = rowsNode('tFixedFlowInput_1', ['a'], ['y', 'x']);
const off = (name, settings = {}) => node(name, { ACTIVATE: false, ...settings }, schema(['a']));

it('passes rows through nodes that are switched off in the middle of a flow', async () => {
  const { said } = await runTold([
    source,
    off('tSortRow_1', { CRITERIA: [{ COLNAME: 'a', SORT: 'alpha', ORDER: 'asc' }] }),
    off('tJavaRow_1', { CODE: 'output_row.a = "changed";' }),
    warn(1, 'row3.a'),
    links('tFixedFlowInput_1 row1 tSortRow_1', 'tSortRow_1 row2 tJavaRow_1', 'tJavaRow_1 row3 tWarn_1'),
  ]);
  expect(said).toEqual(['y', 'x']);
});

it('leaves out what no rows reach, and what only that leads to', () => {
  const { nodes } = jobOf([
    off('tFixedFlowInput_1'),
    node('tSortRow_1', {}, schema(['a'])),
    node('tLogRow_1', {}, schema(['a'])),
    node('tMap_1'),
    warn(1),
    warn(2),
    connect('tFixedFlowInput_1', 'tSortRow_1', 'row1', 'FLOW', { settings: { ACTIVATE: false } }),
    links('tSortRow_1 row2 tLogRow_1', 'tLogRow_1 done tWarn_1'),
  ]);
  expect(Object.keys(nodes)).toEqual(['tWarn_2']);
});

it('keeps a node without rows as a placeholder where others depend on it', () => {
  const union = [node('tLogRow_1', {}, schema(['a'])), node('tUnite_1', {}, schema(['a']))];
  expect(todosOf(source, ...union, links('tFixedFlowInput_1 row1 tUnite_1', 'tLogRow_1 row2 tUnite_1'))).toEqual([
    'It has no input.',
  ]);
  expect(todosOf(node('tLogRow_1'), warn(1, get('tLogRow_1_NB_LINE')))).toHaveLength(1);
});
