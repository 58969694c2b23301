import { expect, it } from 'vitest';
import { jobNameFault, jobPathFault } from '../../model/job-name.ts';

it.each(['daily', 'Bestellungen März', 'v1.2', 'console', 'sales/daily', 'nul-check/aux2'])('takes %s', (path) => {
  expect(jobPathFault(path)).toBeUndefined();
});

it.each([
  ['', 'Use letters'],
  ['../daily', 'cannot end in a dot'],
  ['/daily', 'Use letters'],
  ['a:b', 'Use letters'],
  ['sales /daily', 'cannot end in a dot or a space'],
  ['CON', 'Windows'],
  ['nul.old', 'Windows'],
  ['com1/daily', 'Windows'],
])('refuses %j', (path, fault) => {
  expect(jobPathFault(path)).toContain(fault);
});

it('takes no folders in a bare name', () => {
  expect(jobNameFault('sales/daily')).toContain('Use letters');
});
