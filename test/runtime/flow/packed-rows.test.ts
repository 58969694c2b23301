import { expect, it } from 'vitest';
import { PackedRows } from '../../../runtime/flow/packed-rows.ts';
import { columns } from '../../support/job-parts.ts';

it('gives its rows in order, again and again, also those that went to disk', () => {
  const shape = columns('n int', 'text string?');
  const rows = Array.from({ length: 12_000 }, (_unused, n) => ({ n, text: n % 7 === 0 ? null : `é${n}`.padEnd(1000) }));
  const [kept, later] = [rows.slice(0, 100), rows.slice(100)].map((part) => {
    const packed = new PackedRows();
    const { add, flush } = packed.writer(shape);
    part.forEach(add);
    flush();
    return packed;
  });
  kept.append(later);
  later.close();
  expect(kept.count).toBe(rows.length);
  for (let time = 0; time < 2; time++)
    expect(JSON.stringify([...kept.read(shape)]) === JSON.stringify(rows)).toBe(true);
  kept.close();
});
