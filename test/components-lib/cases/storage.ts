// That each setting of a reader or a writer reaches it. What they then do is tested in test/runtime/.

import { fails, gives, refused, type Cases } from '../../support/compact-case.ts';
import { columns, job, read, write } from '../../support/job-parts.ts';

const copied = (specs: string[], reading: object, writing: object = {}) =>
  job(
    { load: { ...read('in.csv', ...specs), ...reading }, save: { ...write('out.csv'), ...writing } },
    { a: 'load > save' },
  );

export const csv: Cases = {
  'reads with no header, by the given delimiter, encoding and decimal mark': gives(
    copied(['s string', 'n decimal(6,3)'], { header: false, delimiter: '!', encoding: 'koi8-r', decimalMark: ',' }),
    { 'in.csv': { base64: Buffer.from('\xc4\xc1!1,234\n', 'latin1').toString('base64') } },
    { 'out.csv': ['s,n', 'да,1.234'] },
  ),
  'finds a column under the name that the file has for it': gives(
    copied([], {
      columns: [
        { name: 'b', type: 'int', from: 'a' },
        { name: 'a', type: 'int', from: 'B' },
      ],
    }),
    { 'in.csv': ['a,b', '1,2'] },
    { 'out.csv': ['b,a', '1,2'] },
  ),
  'keeps empty records when told to': gives(
    copied(['s string', 'n int?'], { skipEmpty: false }),
    { 'in.csv': ['s,n', ',', 'a,1'] },
    { 'out.csv': ['s,n', ',', 'a,1'] },
  ),
  'skips the lines that it is told to, and adds the name of each file': gives(
    copied(['s string', 'n int?'], {
      path: '*.txt',
      delimiter: '||',
      unitLines: 1,
      footerLines: 1,
      comment: '#',
      nullValues: ['-999'],
      fileColumn: 'source',
    }),
    { 'a.txt': ['s||n', 'text||pieces', '# none', 'x||-999', 'All||0'], 'b.txt': ['n||s', '||', '2||y', '2||All'] },
    { 'out.csv': ['s,n,source', 'x,,a.txt', 'y,2,b.txt'] },
  ),
  'rejects a row that its encoding cannot hold': gives(
    job(
      { load: read('in.csv', 's string'), save: { ...write('out.csv'), encoding: 'ascii', excel: true } },
      { a: 'load > save', b: 'save.reject > bad.csv' },
    ),
    { 'in.csv': ['s', '=1', 'é'] },
    {
      'out.csv': ['s\r', "'=1\r"],
      'bad.csv': [
        's,error',
        'é,"column s: ""é"" has ""é"" (U+00E9), which ascii lacks. Replace it, or set ""encoding"" to utf-8"',
      ],
    },
  ),
  'verifies sortedBy, by file and line': fails(
    copied(['n int'], { sortedBy: [{ column: 'n', order: 'desc' }] }),
    { 'in.csv': ['n', '3', '1', '2'] },
    ['load', 'in.csv', 'line 4'],
  ),
  'writes with no header, by the given delimiter, into folders that it creates': gives(
    copied(['s string', 't string'], {}, { path: 'new/deep/out.txt', header: false, delimiter: ';' }),
    { 'in.csv': ['s,t', '"a,b",c;d'] },
    { 'new/deep/out.txt': ['a,b;"c;d"'] },
  ),
  'may replace the file that it reads': gives(
    copied(['n decimal(3,1)'], {}, { path: 'in.csv' }),
    { 'in.csv': ['n', '1'] },
    { 'in.csv': ['n', '1.0'] },
  ),
  'two writers of a subjob cannot share a file': refused(
    job({ load: read('in.csv', 'n int') }, { a: 'load > out.csv', b: 'load > ./out.csv' }),
    'invalid-setting',
    'out.csv',
  ),
  'nor can they through a variable': fails(
    {
      ...job({ load: read('in.csv', 'n int'), other: write('${name}') }, { a: 'load > out.csv', b: 'load > other' }),
      context: { name: { type: 'string', value: './out.csv' } },
    },
    { 'in.csv': ['n', '1'] },
    ['out.csv'],
  ),
  'columns have different names': refused(copied(['n int', 'n int'], {}), 'invalid-setting', '`n`'),
  'sortedBy names a column': refused(copied(['n int'], { sortedBy: [{ column: 'm' }] }), 'unknown-column', '`m`'),
  'an unknown setting gets a suggestion': refused(copied(['n int'], { delimeter: ';' }), 'invalid-job', '`delimiter`?'),
};

const ITEM = ['id int', 'name string'];
const DATABASE = 'sqlite:data/shop.db';
const table = (settings: object) => ({
  component: 'write-db',
  url: DATABASE,
  table: 'items',
  keys: ['id'],
  ...settings,
});

/** Three subjobs: one fills a table, one changes it, and one copies it to out.csv. */
function changed(settings: object, links: Record<string, string> = {}) {
  const dump = {
    component: 'read-db',
    url: DATABASE,
    query: 'select * from items order by id',
    columns: columns(...ITEM),
  };
  return job(
    { old: read('old.csv', ...ITEM), fill: table({}), load: read('in.csv', ...ITEM), change: table(settings), dump },
    { a: 'old > fill', b: 'load > change', c: 'dump > out.csv', ...links },
  );
}

const ROWS = { 'old.csv': ['id,name', '1,pen', '2,ink'], 'in.csv': ['id,name', '2,nib', '3,cap'] };
const leaves = (settings: object, ...rows: string[]) =>
  gives(changed(settings), ROWS, { 'out.csv': ['id,name', ...rows] });

export const database: Cases = {
  'upsert changes and adds': leaves({ action: 'upsert', prepare: 'none' }, '1,pen', '2,nib', '3,cap'),
  'clear empties the table first': leaves({ prepare: 'clear' }, '2,nib', '3,cap'),
  'recreate replaces the table': leaves({ prepare: 'recreate' }, '2,nib', '3,cap'),
  'delete removes by key': leaves({ action: 'delete' }, '1,pen'),
  'update changes by key': leaves({ action: 'update' }, '1,pen', '2,nib'),
  'a refused row goes to reject, and the others are written': gives(
    changed({}, { d: 'change.reject > refused.csv' }),
    ROWS,
    { 'out.csv': ['id,name', '1,pen', '2,ink', '3,cap'] },
    { stderr: ['1 rejected'] },
  ),
  'with no reject link, it fails the job': fails(changed({}), ROWS, ['change', 'id']),
  'upsert needs keys': refused(changed({ action: 'upsert', keys: undefined }), 'invalid-setting', 'keys'),
  'a URL names a known database': refused(changed({ url: 'oracle:shop' }), 'invalid-setting', 'sqlite:'),
};
