import { expect, it } from 'vitest';
import { replacement } from '../../../model/values/replacement.ts';

const VARIABLES = { odd: '.$&-', five: '5' };

it.each([
  [{ find: '.', with: '$&$1' }, 'a.b.', 'a$&$1b$&$1'],
  [{ find: 'É', ignoreCase: true }, 'éÉe', 'e'],
  [{ find: 'caf', with: 'x', match: 'word' }, 'caf café caf_ (caf)', 'x café caf_ (x)'],
  [{ find: 'a|ab', with: 'x', match: 'whole', regex: true }, 'ab', 'x'],
  [{ find: 'a', with: 'x', match: 'whole' }, 'a\na', 'a\na'],
  [{ find: '', with: 'x', match: 'whole' }, '', 'x'],
  [{ find: '(?<y>\\d+)-(\\d+)', with: '$2/$<y> $0 $$ $', regex: true }, '24-1', '1/24 24-1 $ $'],
  [{ find: '.', with: 'x', regex: true }, '😀', 'x'],
  [{ find: '^${odd}', with: '[${odd}]', regex: true }, '.$&-x', '[.$&-]x'],
  [{ find: '${odd}', regex: true }, 'x$&-', 'x$&-'],
  [{ find: '(a)', with: '$1${five} $${five}', regex: true }, 'a', 'a5 $5'],
  [{ find: 'n/a', toNull: true }, 'is n/a', null],
  [{ find: 'n/a', toNull: true, match: 'whole' }, 'is n/a', 'is n/a'],
])('%j makes %j into %j, each time', (rule, text, wanted) => {
  const replace = replacement(rule, (name) => VARIABLES[name]);
  expect([replace(text), replace(text)]).toEqual([wanted, wanted]);
});
