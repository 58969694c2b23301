import { expect, it } from 'vitest';
import { keepingUnchanged } from '../../../renderer/canvas/unchanged.ts';

it('gives new objects only for what has changed', () => {
  const keep = keepingUnchanged<{ id: string; x: number }>();
  const at = (x: number) => [
    { id: 'still', x: 0 },
    { id: 'moved', x },
  ];
  const first = keep(at(0));
  expect(keep(at(0))).toBe(first);
  const [still, moved] = keep(at(5));
  expect(still).toBe(first[0]);
  expect(moved).toEqual({ id: 'moved', x: 5 });
});
