import { expect, it } from 'vitest';
import { remarksOn, whyNoRows } from '../../../renderer/partitions/remarks.ts';

function inBodyOf(component, kind = 'partition') {
  const job = {
    nodes: { outer: { component }, read: {}, group: {} },
    links: { rows: { from: 'read', to: 'group' } },
    triggers: [{ from: 'outer', on: 'body', to: 'read' }],
  };
  const links = { rows: { placing: { route: { kind } } } };
  const outline = { links, nodes: { outer: { opens: 'body' } }, subjobs: [['outer'], ['read', 'group']] };
  return { job, outline, result: { partitions: 2 } };
}

const viewOf = (partitions, stranding) => ({
  tracks: [{ link: 'rows', isOutput: false, lanes: Array(partitions).fill({ count: 1, rows: [] }) }],
  stranding,
});

it('says that the lanes in a loop hold all its passes, and what that means for groups and pairs', () => {
  const together = 'These are the rows of all passes of `outer` together.';
  expect(remarksOn(inBodyOf('for-each'), viewOf(2))).toEqual([together]);
  expect(remarksOn(inBodyOf('for-each'), viewOf(2, { total: 1 }))).toEqual([
    together,
    expect.stringContaining('never meet'),
  ]);
  expect(remarksOn(inBodyOf('transaction'), viewOf(2))).toEqual([]);
});

it('says why there is one lane of several partitions', () => {
  expect(remarksOn(inBodyOf('transaction', 'direct'), viewOf(1))).toEqual(['The nodes at both ends are sequential.']);
});

it('names the loop that a place without rows depends on', () => {
  expect(whyNoRows(inBodyOf('for-each'), { node: 'group' })).toContain('a pass of `outer`');
  expect(whyNoRows(inBodyOf('for-each'), { node: 'outer' })).not.toContain('pass');
});
