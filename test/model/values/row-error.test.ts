import { expect, it } from 'vitest';
import { RowError } from '../../../model/values/row-error.ts';

it('a row error captures no stack, and other errors still do', () => {
  const error = new RowError('"x" is not a number');
  expect(error).toBeInstanceOf(Error);
  expect(error.stack).toBe('Error: "x" is not a number');
  expect(new Error('a fault of the code').stack).toContain('row-error.test.ts');
});
