import { expect, test } from 'vitest';
import { withRecentGroups } from '../../../../runtime/nodes/aggregate/recent-groups.ts';
import { randomSource } from '../../../partitioning/random-job.ts';

const KEY = [
  { name: 'text', type: 'string', nullable: true },
  { name: 'number', type: 'double', nullable: true },
];

test.for([3, 40, 400])('with %i values in each key column, it gives the groups that a Map does', (count) => {
  const { pick } = randomSource(count);
  // These differ only where a glance does not look.
  const texts = [null, '', 'x'.repeat(200), ...Array.from({ length: count }, (_unused, at) => `a${at}-------------z`)];
  const numbers = [null, ...Array.from({ length: count }, (_unused, at) => at / 4)];
  const groups = new Map();
  let searches = 0;
  function groupOf(row) {
    const key = JSON.stringify(row);
    if (!groups.has(key)) groups.set(key, groups.size);
    return groups.get(key);
  }
  const recall = withRecentGroups(KEY, (row) => (searches++, groupOf(row)));
  const rows = Array.from({ length: 30_000 }, () => ({ text: pick(texts), number: pick(numbers) }));
  const recalled = rows.map((row) => recall(row));
  expect(recalled).toEqual(rows.map(groupOf));
  if (count === 3) expect(searches).toBeLessThan(rows.length);
});
