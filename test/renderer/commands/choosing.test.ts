import { expect, it } from 'vitest';
import { matching } from '../../../renderer/commands/choosing.ts';

it('puts a choice of the very name before one that only starts with it', () => {
  const choices = ['Database lookup', 'Database (write)', 'Database (read)'].map((title) => ({
    title,
    choose: () => undefined,
  }));
  expect(matching(choices, 'database').map(({ title }) => title)).toEqual([
    'Database (write)',
    'Database (read)',
    'Database lookup',
  ]);
});
