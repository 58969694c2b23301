import { expect, it } from 'vitest';
import { previewLinks } from '../../../main/studio/inspect/preview.ts';
import { loop, triggers } from '../../support/control-parts.ts';
import { job, read } from '../../support/job-parts.ts';
import { readFiles, writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const base = scratchFolder();
const FILES = {
  'inbox/a.csv': 'id\n1\n2\n3\n',
  'inbox/b.csv': 'id\n4\n',
  'mark.json': '{"millrace":1,"watermark":"1"}',
};

const steered = job(
  {
    again: { component: 'kept-rows', from: 'keep' },
    files: { component: 'list-files', path: 'inbox/*.csv' },
    each: loop({ file: 'row.path' }),
    load: read('${file}', 'id int'),
    fresh: { component: 'filter', condition: 'row.id > context.since' },
    mark: { component: 'watermark', variable: 'since', column: 'id', path: 'mark.json' },
    keep: { component: 'keep-rows' },
    archive: { component: 'file-operation', operation: 'delete', path: '${file}' },
  },
  { found: 'files > each', rows: 'load > fresh', kept: 'fresh > mark', marked: 'mark > keep', all: 'again > out.csv' },
  {
    context: { file: { type: 'string' }, since: { type: 'int', value: 0 } },
    triggers: triggers('each body load', 'load ok archive', 'each ok again'),
  },
);

const inspected = {
  name: 'case',
  text: JSON.stringify(steered),
  base,
  args: [],
  env: {},
  signal: new AbortController().signal,
};

it.each(['kept', 'marked', 'all'])(
  "the preview of %s has the loop's first file, from the stored watermark on",
  async (link) => {
    await writeFiles(base, FILES);
    const { targets, failure } = await previewLinks(inspected, [{ link }], { patienceMs: 50_000 });
    expect([failure, targets[0].rows]).toEqual([undefined, [{ id: 2 }, { id: 3 }]]);
    expect(await readFiles(base)).toEqual(FILES);
  },
);

it('the rows of a loop show before its variable has any value', async () => {
  await writeFiles(base, FILES);
  const { targets } = await previewLinks(inspected, [{ link: 'found' }], { patienceMs: 50_000 });
  expect(targets[0].rows.map(({ stem }) => stem)).toEqual(['a', 'b']);
});

it('a file of variables may have some that the previewed nodes do not read', async () => {
  await writeFiles(base, { ...FILES, 'given.json': '{"since":2,"other":"x"}' });
  const loading = job(
    {
      given: { component: 'load-context', path: 'given.json' },
      load: read('inbox/a.csv', 'id int'),
      fresh: { component: 'filter', condition: 'row.id > context.since' },
    },
    { rows: 'load > fresh', kept: 'fresh > out.csv' },
    {
      context: { since: { type: 'int', value: 0 }, other: { type: 'string' }, unused: { type: 'int' } },
      triggers: triggers('given ok load'),
    },
  );
  const text = JSON.stringify(loading);
  const { targets, failure } = await previewLinks({ ...inspected, text }, [{ link: 'kept' }], { patienceMs: 50_000 });
  expect([failure, targets[0].rows]).toEqual([undefined, [{ id: 3 }]]);
});

it('says why a node that only works in a real run gives no rows', async () => {
  const text = JSON.stringify(job({ log: { component: 'run-messages' } }, { told: 'log > out.csv' }));
  const { targets } = await previewLinks({ ...inspected, text }, [{ link: 'told' }], { patienceMs: 50_000 });
  const message = '`log` gives the warnings and failures of a real run, and a preview has none of those.';
  expect(targets).toMatchObject([{ rows: [], isSample: true, caveats: [{ node: 'log', message }] }]);
});
