import { expect, test } from 'vitest';
import { headlineOf } from '../../../renderer/partitions/headline.ts';

test('a node’s count of rows says when it includes the copies of an entire link', () => {
  const track = (link: string, count: number, copies: boolean) => {
    const lane = { count, rows: [] };
    return { link, isOutput: false, copies, columns: [], keys: [], lanes: [lane, lane] };
  };
  const view = { node: 'enrich', tracks: [track('orders', 5, false), track('cities', 3, true)], shortfalls: [] };
  expect(headlineOf(view, false).title).toBe('`enrich` takes 16 rows in 2 partitions, counting `cities` once in each.');
});
