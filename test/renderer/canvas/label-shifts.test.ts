import { expect, it } from 'vitest';
import { labelShifts } from '../../../renderer/canvas/wires.ts';

const wire = (id, from, to, y, role = 'main') => ({ id, role, from: { node: from, y }, to: { node: to, y: 0 } });

it('moves the labels of links between the same two nodes apart, in the order of their ports', () => {
  const wires = [
    wire('low', 'a', 'b', 20),
    wire('high', 'a', 'b', 0),
    wire('lone', 'a', 'c', 0),
    wire('0', 'a', 'c', 0, 'ok'),
  ];
  expect(Object.fromEntries(labelShifts(wires))).toEqual({ high: -12, low: 12, lone: 0 });
});
