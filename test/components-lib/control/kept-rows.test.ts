import { describeCases, gives, refused } from '../../support/compact-case.ts';
import { job, read } from '../../support/job-parts.ts';

const inTurn = (...names: string[]) => names.slice(1).map((to, at) => ({ from: names[at], on: 'ok', to }));

const twoKeepers = (second: string, from = 'keep') =>
  job(
    {
      one: read('one.csv', 'n int'),
      keep: { component: 'keep-rows' },
      two: read('two.csv', second),
      more: { component: 'keep-rows', into: 'keep' },
      all: { component: 'kept-rows', from, clear: true },
      again: { component: 'kept-rows', from: 'keep' },
    },
    { a: 'one > keep', b: 'two > more', c: 'all > all.csv', d: 'again > again.csv' },
    { triggers: inTurn('one', 'two', 'all', 'again') },
  );

describeCases({
  'kept rows': {
    'a later node adds to them, and a reader clears them': gives(
      twoKeepers('n int'),
      { 'one.csv': ['n', '2', '1'], 'two.csv': ['n', '3'] },
      { 'all.csv': ['n', '2', '1', '3'], 'again.csv': ['n'] },
    ),
    'added rows need the same columns': refused(twoKeepers('n int?'), 'invalid-setting', 'a nullable int here'),
    'they are read from the node that has them': refused(
      twoKeepers('n int', 'more'),
      'invalid-setting',
      'Name that one',
    ),
  },
});
