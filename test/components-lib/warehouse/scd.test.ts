import { describe, expect, it } from 'vitest';
import { randomSource } from '../../partitioning/random-job.ts';
import { job, read } from '../../support/job-parts.ts';
import { HISTORY, problemsOf, run, runner, versioned } from './warehouse-jobs.ts';

const INCOMING = ['id int?', 'city string?', 'mail string', 'at date?'];
const DIMENSION = ['sk int', 'id int?', 'city string?', 'mail string', 'from date', 'to date?', 'now boolean', 'n int'];
const HEADER = 'sk,id,city,mail,from,to,now,n';
const SETTINGS = { type1: ['mail'], changedAt: 'at', current: 'now', version: 'n' };
const STANDING = [
  HEADER,
  '-1,,,unknown,2000-01-01,,true,1',
  '4,1,Bonn,a,2024-01-01,2024-02-01,false,1',
  '9,1,Lyon,a,2024-02-01,,true,2',
];

async function loader(settings = {}, dimension = DIMENSION, incoming = INCOMING, hasRejects = true) {
  const go = await runner(versioned({ ...SETTINGS, ...settings }, incoming, dimension, hasRejects));
  const header = incoming.map((spec) => spec.split(' ')[0]).join();
  return async (standing, ...rows) => {
    const ran = await go({ 'in.csv': [header, ...rows], ...(standing && { 'dim.csv': standing }) });
    return { ...ran, all: ran['all.csv'], changes: ran['changes.csv']?.slice(1), bad: ran['bad.csv']?.slice(1) };
  };
}
const load = await loader();

describe('a load', () => {
  it('into nothing makes a version for each change of a key, in time order', async () => {
    const rows = ['2,Oslo,x,2024-01-01', '1,Lyon,b,2024-03-01', '1,Bonn,a,2024-01-01', '1,Bonn,a,2024-02-01'];
    const { all, notes } = await load(undefined, ...rows);
    expect(all).toEqual([
      HEADER,
      '1,1,Bonn,b,2024-01-01,2024-03-01,false,1',
      '2,1,Lyon,b,2024-03-01,,true,2',
      '3,2,Oslo,x,2024-01-01,,true,1',
    ]);
    expect(notes).toEqual(['dim.csv does not exist, so there are no rows.']);
    expect(await load(all, ...rows)).toMatchObject({ all, changes: [], bad: [] });
  });

  it('ends the current version, and numbers on from the greatest key', async () => {
    const { changes, all } = await load(STANDING, '1,,a,2024-03-01');
    expect(changes).toEqual(['9,1,Lyon,a,2024-02-01,2024-03-01,false,2,3', '10,1,,a,2024-03-01,,true,3,1']);
    expect(all.slice(0, 3)).toEqual(STANDING.slice(0, 3));
  });

  it('overwrites a type 1 column in every version', async () => {
    expect((await load(STANDING, '1,Lyon,b,2024-03-01')).changes).toEqual([
      '4,1,Bonn,b,2024-01-01,2024-02-01,false,1,3',
      '9,1,Lyon,b,2024-02-01,,true,2,3',
    ]);
  });

  it('corrects a version that starts at the same time, and the last row of a time counts', async () => {
    const { changes } = await load(STANDING, '1,Rome,a,2024-02-01', '1,Oslo,a,2024-02-01');
    expect(changes).toEqual(['9,1,Oslo,a,2024-02-01,,true,2,3']);
  });

  it('starts anew after a history that has ended', async () => {
    const ended = [HEADER, '4,1,Bonn,a,2024-01-01,2024-02-01,false,7'];
    expect((await load(ended, '1,Bonn,a,2024-01-20')).changes).toEqual([]);
    expect((await load(ended, '1,Bonn,a,2024-05-01')).changes).toEqual(['5,1,Bonn,a,2024-05-01,,true,8,1']);
  });

  it('keeps type 0 columns, and stores untracked ones only along with a change', async () => {
    const fixed = await loader({ type1: [], type0: ['mail'] });
    expect((await fixed(STANDING, '1,Oslo,b,2024-03-01')).changes[1]).toBe('10,1,Oslo,a,2024-03-01,,true,3,1');
    const loose = await loader({ type1: [], untracked: ['mail'] });
    expect((await loose(STANDING, '1,Lyon,b,2024-03-01')).changes).toEqual([]);
    expect((await loose(STANDING, '1,Oslo,b,2024-03-01')).changes).toEqual([
      '9,1,Lyon,a,2024-02-01,2024-03-01,false,2,3',
      '10,1,Oslo,b,2024-03-01,,true,3,1',
    ]);
  });

  it('makes one version a day of timestamps, where the dimension has dates', async () => {
    const byDay = await loader({ openEnd: '9999-12-31' }, DIMENSION, [...INCOMING.slice(0, 3), 'at timestamp']);
    const { all } = await byDay(undefined, '1,Lyon,a,2024-01-01 17:00:00', '1,Bonn,a,2024-01-01 09:00:00');
    expect(all).toEqual([HEADER, '1,1,Lyon,a,2024-01-01,9999-12-31,true,1']);
    expect((await byDay(all, '1,Oslo,a,9999-12-31 00:00:00')).bad[0]).toContain('not before openEnd');
  });

  it('dates a snapshot by the load time, or by the clock', async () => {
    const dated = await loader({ changedAt: undefined, loadTime: '2024-06-01' }, DIMENSION, INCOMING.slice(0, 3));
    expect((await dated(STANDING, '1,Oslo,a')).changes[1]).toBe('10,1,Oslo,a,2024-06-01,,true,3,1');
    const today = await loader({ changedAt: undefined }, DIMENSION, INCOMING.slice(0, 3));
    const [, , , , from] = (await today(undefined, '1,Oslo,a')).changes[0].split(',');
    expect(Math.abs(Date.parse(from) - Date.now())).toBeLessThan(2 * 86_400_000);
  });

  it('needs no dimension, and no history where all is type 1', async () => {
    const step = { component: 'scd', keys: ['id'], type1: ['city'], surrogateKey: 'sk' };
    const flat = job(
      { load: read('in.csv', 'id string', 'city string'), step },
      { a: 'load > step', b: 'step.all > out.csv' },
    );
    const ran = await run(flat, { 'in.csv': ['id,city', 'b,Bonn', 'a,Lyon', 'b,Oslo'] });
    expect(ran['out.csv']).toEqual(['sk,id,city', '1,a,Lyon', '2,b,Oslo']);
  });
});

describe('a late row', () => {
  it('is passed over where the history agrees, and refused where it does not', async () => {
    const rows = [
      '1,Bonn,old,2024-01-10',
      '1,Rome,a,2024-01-20',
      '1,Bonn,a,2023-01-01',
      ',Rome,a,2024-01-01',
      '2,Rome,a,',
    ];
    const { changes, bad } = await load(STANDING, ...rows);
    expect(changes).toEqual([]);
    expect(bad).toEqual([
      ',Rome,a,2024-01-01,a part of its key is null',
      expect.stringContaining('it is from 2023-01-01, and no version holds then'),
      expect.stringContaining(
        'reaches to 2024-02-01, but it is from 2024-01-20, and differs from the version from 2024-01-01',
      ),
      '2,Rome,a,,its at is null',
    ]);
  });

  it('fails the job without a reject link', async () => {
    const strict = await loader({}, DIMENSION, INCOMING, false);
    expect((await strict(STANDING, '1,Rome,a,2024-01-20')).failure).toContain('id = 1 is refused, since it is late');
  });

  it('is known by lastSeen, even after a row that made no version', async () => {
    const seeing = await loader({ lastSeen: 'seen' }, [...DIMENSION, 'seen date']);
    const { all } = await seeing(undefined, '1,Bonn,a,2024-01-01', '1,Bonn,b,2024-03-01');
    expect(all[1]).toBe('1,1,Bonn,b,2024-01-01,,true,1,2024-03-01');
    expect(await seeing(all, '1,Bonn,a,2024-01-01')).toMatchObject({ changes: [], bad: [] });
    expect(await seeing(all, '1,Rome,b,2024-02-01')).toMatchObject({
      changes: [],
      bad: [expect.stringContaining('late')],
    });
  });
});

it.for([
  [['1,1,Bonn,a,2024-01-01,,true,1', '2,1,Lyon,a,2024-02-01,,true,2'], 'from 2024-02-01 that overlap'],
  [['1,1,Bonn,a,2024-01-01,9999-12-31,true,1'], 'set openEnd'],
  [['1,1,Bonn,a,2024-01-01,,false,1'], 'has no end, but is not current'],
])('the versions %j are no history', async ([rows, message]) => {
  expect((await load([HEADER, ...rows], '1,Oslo,a,2024-05-01')).failure).toContain(message);
});

it('gives the history of a simple version, however the rows are cut into loads, and replays change nothing', async () => {
  const seeing = await loader(
    { lastSeen: 'seen' },
    [...DIMENSION, 'seen timestamp'],
    [...INCOMING.slice(0, 3), 'at timestamp'],
  );
  for (let seed = 0; seed < 3; seed++) {
    const { below, pick } = randomSource(seed);
    const rows = Array.from({ length: 60 }, (_unused, at) => ({
      id: below(4),
      city: pick(['', 'Bonn', 'Lyon']),
      mail: pick(['a', 'b']),
      at: `2024-01-${10 + Math.floor(at / 5)} 0${at % 5}:00:00`,
    }));
    const expected = [0, 1, 2, 3].flatMap((id) => {
      const own = rows.filter((row) => row.id === id);
      const days = [...new Map(own.map(({ at, city }) => [at.slice(0, 10), city]))];
      const starts = days.filter(([, city], at) => city !== days[at - 1]?.[1]);
      return starts.map(([from, city], at) =>
        [id, city, own.at(-1).mail, from, starts[at + 1]?.[0], at === starts.length - 1, at + 1].join(),
      );
    });
    const [first, second] = [5 * below(6), 5 * (6 + below(6))];
    const loads = [rows.slice(0, first), rows.slice(first, second), rows.slice(second)].map((some) =>
      some.map((row) => Object.values(row).join()).reverse(),
    );
    let all;
    for (const lines of loads) ({ all } = await seeing(all, ...lines));
    expect(all.slice(1).map((line) => line.split(',').slice(1, -1).join())).toEqual(expected);
    expect(new Set(all.map((line) => line.split(',')[0])).size).toBe(all.length);
    for (const lines of loads) expect(await seeing(all, ...lines)).toMatchObject({ all, changes: [], bad: [] });
  }
});

it.for([
  [{ validFrom: undefined }, DIMENSION, 'A change to `city` starts a version'],
  [{ type0: ['mail'] }, DIMENSION, 'A column has one role'],
  [{ version: 'city' }, DIMENSION, 'that name is taken'],
  [{ changedAt: 'city' }, DIMENSION, 'must name a date or a timestamp'],
  [{ loadTime: '2024-01-01' }, DIMENSION, 'cannot stand beside `changedAt`'],
  [{ openEnd: 'never' }, DIMENSION, 'must be a date'],
  [{}, DIMENSION.slice(1), '`b` has no `sk`'],
  [{}, [...DIMENSION, 'zip int'], 'has no values for `zip`'],
  [{}, DIMENSION.with(6, 'now string'), '`b.now` to be boolean'],
  [{}, DIMENSION.with(1, 'id string'), 'Convert one in a map'],
])('%j is refused on %j', ([settings, dimension, message]) => {
  const problems = problemsOf(versioned({ ...HISTORY, ...SETTINGS, ...settings }, INCOMING, dimension));
  expect(problems).toEqual([expect.stringContaining(message)]);
});
