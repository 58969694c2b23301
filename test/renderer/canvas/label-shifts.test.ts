import { expect, it } from 'vitest';
import { labelShifts } from '../../../renderer/canvas/label-shifts.ts';

const wire = (id, from, to, y, role = 'main') => ({
  id,
  role,
  from: { node: from, x: 0, y },
  to: { node: to, x: to === 'b' ? 100 : 400, y: 0 },
});

it('moves the labels of links between the same two nodes apart, in the order of their ports', () => {
  const wires = [
    wire('low', 'a', 'b', 20),
    wire('high', 'a', 'b', 0),
    wire('lone', 'a', 'c', 0),
    wire('0', 'a', 'c', 0, 'ok'),
  ];
  expect(Object.fromEntries(labelShifts(wires))).toEqual({ high: -12, low: 12, lone: 0 });
});

it('moves the labels of links that cross at their middles apart', () => {
  const link = (id, fromY, toY) => ({
    id,
    role: 'main',
    from: { node: `${id}1`, x: 0, y: fromY },
    to: { node: `${id}2`, x: 100, y: toY },
  });
  const shifts = labelShifts([link('down', 0, 200), link('up', 204, 0), link('below', 200, 200)]);
  expect(Object.fromEntries(shifts)).toEqual({ down: -12, up: 12, below: 0 });
});
