import { describe, expect, test } from 'vitest';
import { applyFix } from '../../model/fix.ts';
import { describeRoute } from '../../model/route.ts';
import { explainJob } from '../../codegen/pipeline.ts';
import { checkOf } from '../support/run-job.ts';
import { by, chain, collect, deal, dedupe, join, map, meeting, pass, read, sortBy, sum } from './small-jobs.ts';

const diagnosticsOf = (job) => checkOf(job).outline.diagnostics;
const codesOf = (job, severity = 'warning') =>
  diagnosticsOf(job)
    .filter((one) => one.severity === severity || one.severity === 'error')
    .map(({ code }) => code);

const RR = deal('round-robin');
const SAME = deal('same');
const ENTIRE = deal('entire');
const CHECK = { sorts: 'check' };
const SORTED = { method: 'sorted' };
const union = { component: 'union' };
const capture = { component: 'change-capture', keys: ['a'] };
const lookUp = (value = 'l.a', more = {}) =>
  map({ a: 'l.a', v: 'r.v' }, [{ link: 'r', keys: [{ column: 'a', value }], ...more }]);

describe('settings that are right get no warning', () => {
  test.for(
    Object.entries({
      'hash on some of the group keys': chain([deal('hash', 'a'), sum(['a', 'b'])]),
      'ranges of a group key': chain([deal('range', 'b'), sum(['a', 'b'])]),
      'groups that are all in partition 0': chain([SAME, pass(), SAME, sum(['a'])]),
      'a hash through a filter, a sort and a dedupe': chain([
        deal('hash', 'a'),
        pass(),
        SAME,
        sortBy('v'),
        SAME,
        dedupe(['a', 'b']),
        SAME,
        sum(['a']),
      ]),
      'a hash through a rename': chain([deal('hash', 'a'), map({ b: 'l1.a', v: 'l1.v' }), SAME, sum(['b'])]),
      'a hash through either of two copies of its key': chain([
        deal('hash', 'a'),
        map({ a: 'l1.a', b: 'l1.a', v: 'l1.v' }),
        SAME,
        sum(['b']),
      ]),
      'a hash through an aggregate': chain([deal('hash', 'a'), sum(['a', 'b']), SAME, sum(['a'])]),
      'a sequential aggregate after any partitioning': chain([RR, pass(), sum(['a'], { sequential: true })]),
      'group keys that lead the order in another order and direction': chain(
        [sortBy('-b', 'a', 'v'), sum(['a', 'b'], SORTED)],
        CHECK,
      ),
      'the order of a sorted file, after partitioning': chain(
        [deal('hash', 'a'), sum(['a'], SORTED)],
        CHECK,
        read('in.csv', { sortedBy: by('a') }),
      ),
      'the order of a sort, through what auto inserts': chain([RR, sortBy('a'), dedupe(['a'], SORTED)], CHECK),
      'the first row, after a repartition and a sort': chain([
        pass(),
        { ...deal('hash', 'a'), sort: by('a') },
        dedupe(['a']),
      ]),
      'the first row, after an auto collector': chain([
        pass(),
        deal('random'),
        pass(),
        dedupe(['a'], { sequential: true }),
      ]),
      'ranges, a sort and an ordered collector': chain([deal('range', 'a'), sortBy('a', '-v'), collect('ordered')]),
      'a sort-merge on the leading sort key': chain([sortBy('-a', 'v'), collect('sort-merge', '-a')]),
      'an ordered collector after a link sort has replaced the order': chain([
        sortBy('a'),
        { sort: by('b') },
        pass(),
        collect('ordered'),
      ]),
      'an ordered collector with no sort before it': chain([pass(), collect('ordered')]),
      'a join hashed on one of two keys': meeting(join(['a', 'b']), [deal('hash', 'b')], [deal('hash', 'b')]),
      'a join hashed on keys with other names': meeting(
        join([{ left: 'a', right: 'b' }]),
        [deal('modulus', 'a')],
        [deal('modulus', 'b')],
      ),
      'a join wholly in partition 0': meeting(join(['a'], 'full'), [SAME], [SAME]),
      'a left join with the right entire': meeting(join(['a'], 'left'), [RR], [ENTIRE]),
      'a right join with the left entire': meeting(join(['a'], 'right'), [ENTIRE], [deal('random')]),
      'copies through a filter and a sort into a join': meeting(join(['a']), [RR], [ENTIRE, pass(), sortBy('a')]),
      'a lookup placed as its main rows': meeting(lookUp(), [deal('modulus', 'a')], [deal('modulus', 'a')]),
      "an inner join, which keeps the right side's partitioning": meeting(
        join(['b']),
        [ENTIRE],
        [deal('hash', 'a')],
        [SAME, dedupe(['r_a'])],
      ),
      'a full join, which keeps what both sides share': meeting(
        join(['a'], 'full'),
        [deal('hash', 'a')],
        [deal('hash', 'a')],
        [SAME, dedupe(['a'])],
      ),
      'a change capture, which gives key order': meeting(
        capture,
        [{ sort: by('a') }],
        [{ sort: by('a') }],
        [dedupe(['a'], SORTED)],
        CHECK,
      ),
      'a union of links with one hash': meeting(union, [deal('hash', 'a')], [deal('hash', 'a')], [SAME, sum(['a'])]),
      'a union of links in partition 0': meeting(union, [SAME], [SAME], [SAME, sum(['a'])]),
    }),
  )('%s', ([, job]) => expect(codesOf(job)).toEqual([]));
});

describe('settings that can go wrong get their warning', () => {
  test.for(
    Object.entries({
      'a dropped key': [
        'split-groups',
        chain([deal('hash', 'a', 'b'), map({ a: 'l1.a', v: 'l1.v' }), SAME, sum(['a'])]),
      ],
      'a union of links with different methods': [
        'split-groups',
        meeting(union, [deal('hash', 'a')], [deal('modulus', 'a')], [SAME, sum(['a'])]),
      ],
      'a union of ranges': [
        'split-groups',
        meeting(union, [deal('range', 'a')], [deal('range', 'a')], [SAME, sum(['a'])]),
      ],
      "a left join, which does not keep the right side's partitioning": [
        'split-groups',
        meeting(join(['a'], 'left'), [RR], [ENTIRE], [SAME, dedupe(['r_b'])]),
      ],
      'ranges on both sides of a join': [
        'partition-mismatch',
        meeting(join(['a']), [deal('range', 'a')], [deal('range', 'a')]),
      ],
      'a hash on a column that is no join key': [
        'partition-mismatch',
        meeting(join(['a']), [deal('hash', 'a', 'b')], [deal('hash', 'a', 'b')]),
      ],
      'a computed lookup key': [
        'partition-mismatch',
        meeting(lookUp('l.a + 1'), [deal('hash', 'a')], [deal('hash', 'a')]),
      ],
      'auto opposite round robin in a full join': ['partition-mismatch', meeting(join(['a'], 'full'), [RR], [])],
      'entire into a change capture': ['entire-duplicates', meeting(capture, [deal('hash', 'a')], [ENTIRE])],
      'copies repartitioned': ['entire-duplicates', chain([ENTIRE, pass(), RR, pass()])],
      'copies collected': ['entire-duplicates', chain([ENTIRE, pass()])],
      'copies united with other rows': ['entire-duplicates', meeting(union, [ENTIRE], [])],
      'a descending sort into a join': ['unsorted-input', meeting(join(['a']), [{ sort: by('-a') }], [])],
      'join keys sorted in another order': ['unsorted-input', meeting(join(['a', 'b']), [{ sort: by('b', 'a') }], [])],
      'a sort order after a named repartition': [
        'unsorted-input',
        chain([sortBy('a'), deal('hash', 'a'), sum(['a'], SORTED)], CHECK),
      ],
      'a sort order on a column that is computed anew': [
        'unsorted-input',
        chain([sortBy('a'), map({ a: '-l2.a', v: 'l2.v' }), sum(['a'], SORTED)], CHECK),
      ],
      'a sort order after a union': [
        'unsorted-input',
        meeting(union, [sortBy('a')], [sortBy('a')], [sum(['a'], SORTED)], CHECK),
      ],
      'a descending sort of ranges, collected in order': [
        'order-lost',
        chain([deal('range', 'a'), sortBy('-a'), collect('ordered')]),
      ],
      'a broken sort order, through a link sort that agrees with it': [
        'order-lost',
        chain([sortBy('a', 'b'), deal('hash', 'a'), dedupe(['a'], SORTED), collect('ordered')]),
      ],
      'an insert that rejects repeated keys, after an ordered collector': [
        'order-lost',
        chain([pass(), collect('ordered'), { component: 'write-db', url: 'sqlite:x.db', table: 't', keys: ['a'] }]),
      ],
      'a broken sort order, through a sequential node': [
        'order-lost',
        chain([sortBy('a'), collect('round-robin'), pass({ sequential: true })]),
      ],
      "a lookup's first match after a named repartition": [
        'order-lost',
        meeting(lookUp('l.a', { match: 'first' }), [], [pass(), ENTIRE]),
      ],
    }),
  )('%s', ([, [code, job]]) => expect(codesOf(job)).toEqual([code]));

  test('whatever the partition count', () => {
    for (const partitions of [1, 2, 'auto'])
      expect(codesOf(chain([RR, sum(['a'])], { partitions }))).toEqual(['split-groups']);
  });

  test('even while a node further on is unfinished', () => {
    expect(codesOf(chain([RR, sum(['a']), { component: 'filter' }]))).toEqual(['invalid-setting', 'split-groups']);
  });
});

describe('auto', () => {
  const routes = (job, ...links) =>
    links
      .map((link) => checkOf(job).outline.links[link].placing)
      .map(({ route, sort }) => describeRoute(route) + (sort?.inserted ? ', sorted' : ''));

  test.for(
    Object.entries({
      'deals round robin after a sequential node, and then leaves rows alone': [
        chain([pass(), pass()]),
        { l1: 'round robin', l2: 'same', l3: 'collect in one-partition order' },
      ],
      'hashes groups on all their keys, once': [
        chain([sum(['b', 'a']), dedupe(['a', 'b'])]),
        { l1: 'hash on b, a', l2: 'same' },
      ],
      'hashes and sorts both sides of a join': [
        meeting(join(['a', 'b']), [], []),
        { l: 'hash on a, b, sorted', r: 'hash on a, b, sorted' },
      ],
      'inserts no sort where the order is known': [
        meeting(join(['a']), [sum(['a'])], [sortBy('a', 'b')]),
        { l: 'same', r: 'hash on a' },
      ],
      'copies a lookup': [meeting(lookUp(), [], []), { l: 'round robin', r: 'entire' }],
      "follows the user's hash on the other side": [
        meeting(join([{ left: 'a', right: 'b' }, 'v']), [deal('hash', 'a')], []),
        { r: 'hash on b, sorted' },
      ],
      "follows the user's modulus on a lookup": [meeting(lookUp(), [], [deal('modulus', 'a')]), { l: 'modulus on a' }],
      'follows the other side to partition 0': [
        meeting(join(['a']), [SAME], [pass()]),
        { r: 'all to partition 0, sorted' },
      ],
      'is entire opposite round robin': [meeting(join(['a'], 'left'), [RR], []), { r: 'entire, sorted' }],
      'hashes where nothing else is allowed': [meeting(join(['a'], 'right'), [RR], []), { r: 'hash on a, sorted' }],
      'moves copies only by same': [
        meeting(join(['a']), [], [ENTIRE, pass()]),
        { l: 'round robin, sorted', r: 'same, sorted' },
      ],
      'inserts nothing when told not to': [
        chain([pass(), sum(['a'], SORTED)], { insertPartitioning: false, ...CHECK }),
        { l1: 'round robin', l2: 'same' },
      ],
    }),
  )('%s', ([, [job, wanted]]) => expect(routes(job, ...Object.keys(wanted))).toEqual(Object.values(wanted)));

  test('follows the one lookup that it can, and only the other is warned of', () => {
    const job = meeting(lookUp(), [], [RR]);
    job.nodes.pair.lookups.push({ link: 'second', keys: [{ column: 'b', value: 'l.b' }] });
    job.links.second = { from: 'rn0', to: 'pair.lookup', ...deal('hash', 'b') };
    expect([routes(job, 'l'), diagnosticsOf(job).map(({ link }) => link)]).toEqual([['hash on b'], ['r']]);
  });

  test('is marked in the plan, and what the user set is not', () => {
    const plan = explainJob(checkOf(meeting(join(['a']), [{ ...deal('modulus', 'a'), sort: by('a') }], [])));
    const steps = plan.match(/→ [lr] .*/g).map((line) => line.replace(/ +/g, ' '));
    expect(steps.sort()).toEqual([
      '→ l modulus on a',
      '→ l sort on a',
      '→ r modulus on a [inserted]',
      '→ r sort on a [inserted]',
    ]);
  });
});

describe('a hint comes with a fix that removes it', () => {
  const fromDatabase = {
    component: 'read-db',
    url: 'sqlite:x.db',
    query: 'select s from t order by s',
    columns: [{ name: 's', type: 'string' }],
    sortedBy: by('s'),
  };

  test.for([
    ['redundant-sort', chain([sortBy('a', 'b'), sortBy('a')])],
    ['redundant-sort', chain([sum(['a']), { sort: by('a') }])],
    ['redundant-repartition', chain([sum(['a']), deal('hash', 'a'), pass()])],
    ['idle-partitions', chain([SAME, pass()])],
    ['idle-partitions', chain([SAME, pass(), SAME, sum(['a'])])],
    ['collation', chain([], {}, fromDatabase)],
  ])('%s', ([code, job]) => {
    const [hint, ...others] = diagnosticsOf(job);
    expect([hint.code, hint.severity, others]).toEqual([code, 'hint', []]);
    expect(hint.fixes.map((fix) => diagnosticsOf(applyFix(job, fix)))).toEqual([[]]);
  });
});

describe('a setting that cannot apply is an error', () => {
  test.for([
    ['cannot apply, since `n1` is sequential', chain([RR])],
    ['cannot apply, since `n1` is parallel', chain([collect('ordered'), pass()])],
    ['hash needs a key', chain([deal('hash'), pass()])],
    ['modulus takes one', chain([deal('modulus', 'a', 'b'), pass()])],
    ['has no meaning for round-robin', chain([deal('round-robin', 'a'), pass()])],
    ['names the column `c`', chain([{ sort: by('c') }, pass()])],
  ])('%s', ([words, job]) => {
    expect(diagnosticsOf(job)).toMatchObject([
      { severity: 'error', link: 'l1', message: expect.stringContaining(words) },
    ]);
  });
});

test('a warning says what goes wrong, what is needed, and where that was lost', () => {
  const job = chain([deal('modulus', 'a'), map({ a: 'l1.a % 2', v: 'l1.v' }), SAME, sum(['a'])]);
  expect(diagnosticsOf(job)).toMatchObject([
    {
      node: 'n2',
      links: ['l2', 'l1'],
      message:
        '`n2` will split groups. Rows with the same `a` must lie in one partition, or the group comes out once for each, ' +
        'but `l2` stays in the partitions of `l1`, which goes by modulus of `a`, and `n1` does not keep that partitioning.',
    },
  ]);
});

test('a warning follows a key that has been renamed', () => {
  const [{ message }] = diagnosticsOf(
    chain([deal('hash', 'a'), map({ a: 'l1.b', b: 'l1.a', v: 'l1.v' }), SAME, sum(['a'])]),
  );
  expect(message).toContain('which goes by hash of `a` (since renamed to `b`)');
});
