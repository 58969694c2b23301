import { homedir } from 'node:os';
import path from 'node:path';
import { expect, it } from 'vitest';
import { placeOfTyped } from '../../../main/studio/typed-path.ts';

const base = path.resolve('project');

it.each([
  ['~', homedir()],
  ['~/orders', path.join(homedir(), 'orders')],
  ['~orders', path.join(base, '~orders')],
  ['"my jobs"', path.join(base, 'my jobs')],
  [homedir(), homedir()],
])('finds the place of %s', (typed, place) => {
  expect(placeOfTyped(typed, base)).toBe(place);
});
