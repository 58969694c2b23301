import { expect, it } from 'vitest';
import { otherErrors } from '../../../renderer/run/other-errors.ts';
import { NEW_RUN } from '../../../renderer/state/run.ts';

it('keeps of standard error only what the log does not have', () => {
  const stderr = [
    'note: read: it has a footer',
    'from a routine',
    'warning: late: two\nlines',
    'error: in the first pass',
    'error: save: it is full',
    'copy failed: 1,200 rows read, 0 written, 0 rejected in 0.12 s\n',
  ].join('\n');
  const notes = [
    { node: 'read', message: 'it has a footer' },
    { node: 'late', message: 'two\nlines', isWarning: true },
  ];
  expect(otherErrors({ ...NEW_RUN, stderr, notes, failure: { message: 'save: it is full' } })).toBe(
    'from a routine\nerror: in the first pass',
  );
});
