import { gives, refused, type Cases } from '../../support/compact-case.ts';
import { die, ends, loop, range, set, touch, triggers, warn } from '../../support/control-parts.ts';
import { job, read } from '../../support/job-parts.ts';

const [INT, TEXT] = [{ type: 'int' }, { type: 'string' }];
const NUMBERS = { 'in.csv': ['n', '1', '2', '3'] };
const INBOX = { 'inbox/a.csv': ['n', '1', '2'], 'inbox/b [1].csv': ['n', 'x'], 'inbox/c.csv': ['n', '3'] };

const eachFile = (onError: string) =>
  job(
    {
      files: { component: 'list-files', path: 'inbox/*.csv' },
      each: loop({ file: 'row.path' }, { onError }),
      load: read('${file}', 'n int'),
      keep: { component: 'keep-rows', append: true },
      archive: { component: 'file-operation', operation: 'move', path: '${file}', to: 'done/' },
      tell: warn('`${run.iteration}: ${errors.keep ?? ""}`'),
      all: { component: 'kept-rows', from: 'keep' },
      sum: warn('`${totals.rows} rows, lastly ${counts.rows}`'),
    },
    { found: 'files > each', rows: 'load > keep', gathered: 'all > all.csv' },
    {
      context: { file: TEXT },
      triggers: triggers(
        'each body load',
        'load ok archive',
        'load error tell',
        'each ok all',
        'each error all',
        'all ok sum',
      ),
    },
  );

const branching = job(
  {
    load: read('in.csv', 'n int'),
    many: set({ size: "'many'" }),
    few: touch('few'),
    afterFew: touch('after-few'),
    met: touch('met-${size}'),
  },
  { rows: 'load > out.csv' },
  {
    context: { size: { ...TEXT, value: 'few' }, least: { ...INT, value: 3 } },
    triggers: triggers(
      'load if many: counts.rows >= context.least',
      "load if few: counts.rows < context.least || context.size === 'many'",
      'few ok afterFew',
      'many ok met',
      'afterFew ok met',
    ),
  },
);

const phased = (before: object, main: object) =>
  job(
    {
      last: { component: 'after-job' },
      tidy: warn('`failed: ${run.failed}, ${run.error ?? "none"}`'),
      main,
      next: touch('next'),
      handler: touch('handled'),
      first: { component: 'before-job' },
      before,
    },
    {},
    { triggers: triggers('last ok tidy', 'first ok before', 'main error handler') },
  );

export const orchestration: Cases = {
  'a loop that continues loads the good files, and names the bad one': {
    ...ends(eachFile('continue'), INBOX, {
      exit: 1,
      stderr: [
        '(In pass 2 of each, with file = "inbox/b [1].csv".)',
        'warning: tell: 2: load:',
        'each: 1 of 3 passes failed',
        '3 rows, lastly 1',
      ],
      files: {
        'all.csv': ['n', '1', '2', '3'],
        'done/c.csv': INBOX['inbox/c.csv'],
        'inbox/a.csv': null,
        'done/b [1].csv': null,
      },
    }),
    partitions: [1, 3],
  },
  'a loop that stops leaves the later files': ends(eachFile('stop'), INBOX, {
    exit: 1,
    files: { 'all.csv': ['n', '1', '2'], 'inbox/c.csv': INBOX['inbox/c.csv'] },
  }),
  'a loop with no rows succeeds': ends(
    eachFile('stop'),
    { 'inbox/other.txt': '' },
    { exit: 0, files: { 'all.csv': ['n'] } },
  ),
  'a folder that is not there is no empty inbox': ends(
    eachFile('stop'),
    {},
    { exit: 1, stderr: ['the folder /inbox does not exist'] },
  ),
  'loops nest, and worker threads see the variables of each pass': gives(
    job(
      {
        outer: range('1', '2'),
        eachA: loop({ a: 'row.n' }),
        inner: range('context.a', '2'),
        eachB: loop({ b: 'row.n * 10' }),
        load: read('in.csv', 'n int'),
        some: { component: 'filter', condition: 'row.n * 10 <= context.b + context.a' },
      },
      { as: 'outer > eachA', bs: 'inner > eachB', rows: 'load > some', kept: 'some > ${a}-${b}.csv' },
      { context: { a: INT, b: INT }, triggers: triggers('eachA body inner', 'eachB body load') },
    ),
    NUMBERS,
    { '1-10.csv': ['n', '1'], '1-20.csv': ['n', '1', '2'], '2-20.csv': ['n', '1', '2'], '2-10.csv': null },
  ),
  'a range of months keeps to the day it began on': ends(
    job(
      {
        months: range("'2023-12-31'", "'2024-04-29'", { unit: 'month' }),
        down: range('9007199254740994', '9007199254740990', { step: -3 }),
      },
      { a: 'months > a.csv', b: 'down > b.csv' },
    ),
    {},
    {
      exit: 0,
      files: {
        'a.csv': ['n', '2023-12-31', '2024-01-31', '2024-02-29', '2024-03-31'],
        'b.csv': ['n', '9007199254740994', '9007199254740991'],
      },
    },
  ),
  'a range of dates runs down, and up to the last day that there is': ends(
    job(
      {
        weeks: range("'2024-03-07'", "'2024-02-22'", { unit: 'week', step: -1 }),
        days: range("'9999-12-30'", "'9999-12-31'", { unit: 'day' }),
      },
      { a: 'weeks > a.csv', b: 'days > b.csv' },
    ),
    {},
    {
      exit: 0,
      files: { 'a.csv': ['n', '2024-03-07', '2024-02-29', '2024-02-22'], 'b.csv': ['n', '9999-12-30', '9999-12-31'] },
    },
  ),
  'conditions are asked together, and branches meet again': gives(branching, NUMBERS, {
    'met-many': '',
    few: null,
    'after-few': null,
  }),
  'the other branch meets there too': ends(branching, NUMBERS, { exit: 0, files: { 'met-few': '', 'after-few': '' } }, [
    '--set',
    'least=4',
  ]),
  'a condition that throws fails the job': ends(
    job({ a: touch('a'), b: touch('b') }, {}, { triggers: triggers('a if b: 1 / run.read > 0') }),
    {},
    { exit: 1, stderr: ['b: the condition of the trigger from a:'], files: { b: null } },
  ),
  'die skips all but what comes after the job': ends(
    phased(touch('before'), die("'no rows'", { exitCode: 42 })),
    {},
    {
      exit: 42,
      stderr: ['error: main: no rows', 'failed: true, main: no rows'],
      files: { before: '', next: null, handled: null },
    },
  ),
  'a failure before the job keeps it from starting': ends(
    phased({ component: 'file-operation', operation: 'delete', path: 'absent' }, touch('main')),
    {},
    { exit: 1, stderr: ['failed: true'], files: { main: null } },
  ),
  'a warning can set the exit code of a job that succeeds': ends(
    phased(touch('before'), warn("'odd'", { exitCode: 4 })),
    {},
    {
      exit: 4,
      stderr: ['warning: main: odd', 'failed: false, none'],
      files: { next: '' },
    },
  ),
  'die at a row publishes nothing': {
    ...ends(
      job(
        {
          load: read('in.csv', 'n int'),
          small: { component: 'filter', condition: 'row.n < 3' },
          stop: die('`${row.n} is too large`'),
        },
        { rows: 'load > small', kept: 'small > out.csv', large: 'small.reject > stop' },
      ),
      NUMBERS,
      { exit: 1, stderr: ['stop: 3 is too large'], files: { 'out.csv': null } },
    ),
    partitions: [1, 3],
  },
  'variables take the last row, in the order of one partition': gives(
    job(
      {
        load: read('in.csv', 'n int'),
        all: { component: 'filter', condition: 'true' },
        remember: set({ last: 'row.n + 1' }),
        mark: touch('${last}'),
      },
      { rows: 'load > all', kept: 'all > remember' },
      { context: { last: INT } },
    ),
    NUMBERS,
    { '4': '' },
  ),
  'a variable that has not been set yet is an error': ends(
    job({ mark: touch('x${later}'), remember: set({ later: "'a'" }) }, {}, { context: { later: TEXT } }),
    {},
    { exit: 1, stderr: ['the variable later has no value yet'] },
  ),
  'a variable cannot be null': ends(
    job(
      { load: read('in.csv', 'n int?', 'm int'), each: loop({ n: 'row.n' }), mark: touch('${n}') },
      { rows: 'load > each' },
      { context: { n: INT }, triggers: triggers('each body mark') },
    ),
    { 'in.csv': ['n,m', '1,1', ',2'] },
    { exit: 1, stderr: ['each: n: a variable cannot be null'], files: { '1': null } },
  ),
  'a loaded context overrules the job, but not the command line': ends(
    job(
      {
        fromFile: { component: 'load-context', path: 'settings.txt', ifUnknown: 'skip' },
        load: read('in.csv', 'key string', 'text string'),
        fromRows: { component: 'load-context', nameColumn: 'key', valueColumn: 'text' },
        mark: warn('[context.a, context.b, context.c, context.word].join()'),
      },
      { rows: 'load > fromRows' },
      { context: { a: { ...INT, value: 0 }, b: INT, c: INT, word: { ...TEXT, secret: true } } },
    ),
    { 'settings.txt': ['a=1', 'b=2', 'other=3', 'word=sesame'], 'in.csv': ['key,text', 'c,5'] },
    { exit: 0, stderr: ['mark: 1,9,5,***'] },
    ['--set', 'b=9'],
  ),
  'a loaded context tells of a name that it skips for its case, and of a file with no values': ends(
    job(
      {
        shared: { component: 'load-context', path: 'shared.txt', ifUnknown: 'skip' },
        local: { component: 'load-context', path: 'local.txt' },
        mark: warn('context.dbHost'),
      },
      {},
      { context: { dbHost: { ...TEXT, value: 'test' } } },
    ),
    { 'shared.txt': ['dbhost=prod'], 'local.txt': [] },
    { exit: 0, stderr: ['so it is skipped. Did you mean dbHost?', 'local: local.txt holds no values', 'mark: test'] },
  ),
  'a pass that keeps no rows does not get those of the pass before': ends(
    job(
      {
        passes: range('1', '3'),
        each: loop({ n: 'row.n' }),
        start: touch('started'),
        one: range('context.n', 'context.n'),
        keep: { component: 'keep-rows' },
        again: { component: 'kept-rows', from: 'keep' },
      },
      { three: 'passes > each', rows: 'one > keep', out: 'again > ${n}.csv' },
      { context: { n: INT }, triggers: triggers('each body start', 'start if one: context.n !== 2', 'start ok again') },
    ),
    {},
    { exit: 0, files: { '1.csv': ['n', '1'], '2.csv': ['n'], '3.csv': ['n', '3'] } },
  ),
  'an empty variable deletes nothing': ends(
    job(
      { wipe: { component: 'file-operation', operation: 'delete', path: 'inbox/${day}', recursive: true } },
      {},
      { context: { day: { ...TEXT, value: '' } } },
    ),
    INBOX,
    { exit: 1, stderr: ['the variable day in that path is empty'], files: { 'inbox/c.csv': INBOX['inbox/c.csv'] } },
  ),
  'a loop needs a body': refused(
    job({ n: range('1', '2'), each: loop({}) }, { ns: 'n > each' }),
    'invalid-job',
    'has nothing to run',
  ),
  'only a loop or a transaction has a body': refused(
    job({ a: touch('a'), b: touch('b') }, {}, { triggers: triggers('a body b') }),
    'invalid-job',
    'only a loop or a transaction',
  ),
  'a subjob is inside a body or outside it': refused(
    job(
      { all: { component: 'transaction' }, a: touch('a'), b: touch('b') },
      {},
      { triggers: triggers('all body a', 'a ok b', 'all ok b') },
    ),
    'invalid-job',
    'is triggered in the body of `all` by `a`, but also in the main part',
  ),
  'a condition is checked': refused(
    job({ a: touch('a'), b: touch('b') }, {}, { triggers: triggers('a if b: counts.nothing > 0') }),
    'invalid-expression',
    'The trigger from `a` to `b` has a condition',
  ),
  'rows cannot be read before they are kept': refused(
    job(
      { all: { component: 'kept-rows', from: 'keep' }, n: range('1', '2'), keep: { component: 'keep-rows' } },
      { ns: 'n > keep', out: 'all > out.csv' },
    ),
    'invalid-job',
    'has not ended by then',
  ),
};
