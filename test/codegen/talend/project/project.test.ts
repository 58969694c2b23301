import { describe, expect, it } from 'vitest';
import { checkProject } from '../../../../codegen/talend/project/check-project.ts';
import { convertProject } from '../../../../codegen/talend/project/convert-project.ts';
import { mapPath, rootsOf } from '../../../../codegen/talend/project/paths.ts';
import { reportText } from '../../../../codegen/talend/project/report-text.ts';
import { context, item, node, tag } from '../item.ts';
import { calling, properties, unknown, writing } from './sample-project.ts';

const convert = (files, chosen = '', mappings = []) =>
  convertProject({ paths: Object.keys(files), chosen, read: (path) => Buffer.from(files[path]) }, mappings);

const reportOf = async (files) => (await checkProject(await convert(files))).report;

describe('finding jobs', () => {
  it('takes the latest version of each live job, in its folder, and says why it leaves the others', async () => {
    const { jobs, skipped } = await convert({
      'SHOP/process/sales/load_0.9.item': writing('/old.csv'),
      'SHOP/process/sales/load_0.10.item': writing('/new.csv'),
      'SHOP/process/sales/load_0.10.properties': properties({ purpose: 'Loads orders' }),
      'SHOP/process/context/top_1.0.item': writing('/top.csv'),
      'SHOP/process/gone_0.1.item': writing('/gone.csv'),
      'SHOP/process/gone_0.1.properties': properties({ deleted: true }),
      'SHOP/process/short_0.1.item': writing('/a.csv').slice(0, 300),
      'SHOP/process/spark_0.1.item': tag('talendfile:ProcessType', { jobType: 'Big_Data_Batch' }),
      'SHOP/process/words_0.1.item': 'Dear all',
      'SHOP/poms/jobs/process/load_0.10.item': writing('/copy.csv'),
      'SHOP/metadata/connections/db_0.1.item': '<DatabaseConnection/>',
      'SHOP/code/routines/system/Numeric_0.1.item': 'package routines;',
      'SHOP/code/routines/Mine_0.1.item': 'package routines;',
      'SHOP/joblets/part_0.1.item': '<xmi:XMI><model:JobletProcess/></xmi:XMI>',
      'SHOP/routes/bus_0.1.item': item(),
    });
    expect(jobs.map(({ file }) => file)).toEqual(['context/top.job.json', 'sales/load.job.json']);
    expect(jobs[1].job).toMatchObject({
      description: 'Loads orders',
      nodes: { tFileOutputDelimited_1: { path: '/new.csv' } },
    });
    expect(skipped.map(({ source, reason, isLoss }) => [source.split('/').at(-1), isLoss, reason])).toEqual([
      ['Mine_0.1.item', false, expect.stringContaining('routine')],
      ['part_0.1.item', true, expect.stringContaining('a joblet')],
      ['gone_0.1.item', false, expect.stringContaining('recycle bin')],
      ['load_0.9.item', false, expect.stringContaining('later version')],
      ['short_0.1.item', true, expect.stringContaining('cut short')],
      ['spark_0.1.item', true, expect.stringContaining('Big Data')],
      ['words_0.1.item', true, expect.stringContaining('no Talend job')],
      ['bus_0.1.item', true, expect.stringContaining('a route')],
    ]);
  });

  it('reads the encoding that a file declares, and refuses bytes that do not fit it', async () => {
    const job = item(context({ city: 'Besançon' }));
    const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>\n${job}`;
    const { jobs, skipped } = await convert({
      'a.item': Buffer.from(declared('ISO-8859-1'), 'latin1'),
      'b.item': Buffer.from(`\uFEFF${declared('UTF-16')}`, 'utf16le'),
      'c.item': `\uFEFF${declared('UTF-8')}`,
      'd.item': Buffer.from(declared('UTF-8'), 'latin1'),
    });
    expect(jobs.map(({ job }) => job.context.city.value)).toEqual(['Besançon', 'Besançon', 'Besançon']);
    expect(skipped).toMatchObject([{ source: 'd.item', reason: expect.stringContaining('as UTF-8') }]);
  });

  it('keeps projects apart, and gives each job a plain file name of its own', async () => {
    const names = ['A/process/x_0.1.item', 'B/process/x_0.1.item', 'B/process/X_0.1.item', 'B/process/../a:b/nul.item'];
    const { jobs } = await convert(Object.fromEntries(names.map((name) => [name, item()])));
    expect(jobs.map(({ file }) => file.replace('.job.json', ''))).toEqual(['A/x', 'B/__/a_b/nul_', 'B/X', 'B/x_2']);
  });

  it('goes on after a job whose conversion throws', async () => {
    const files = { 'a.item': writing('/fails/a.csv'), 'b.item': writing('/b.csv') };
    const { jobs, skipped } = await convert(files, '', [{ from: '/fails', to: undefined }]);
    expect(jobs).toMatchObject([{ name: 'b' }]);
    expect(skipped).toMatchObject([
      { source: 'a.item', isLoss: true, reason: expect.stringContaining('Millrace failed') },
    ]);
  });

  it('imports the children of one job, found by id before name', async () => {
    const files = {
      'process/a/main_0.1.item': calling('old_name', 'SHOP:_id'),
      'process/b/renamed_0.1.item': calling('leaf'),
      'process/b/renamed_0.1.properties': properties({ id: '_id' }),
      'process/old_name_0.1.item': item(),
      'process/leaf_0.1.item': item(),
    };
    const { jobs } = await convert(files, 'process/a/main_0.1.item');
    expect(jobs.map(({ file, job }) => [file, job.nodes.tRunJob_1?.job])).toEqual([
      ['main.job.json', 'called/b/renamed.job.json'],
      ['called/b/renamed.job.json', '../leaf.job.json'],
      ['called/leaf.job.json', undefined],
    ]);
  });
});

describe('the report', () => {
  it('calls a job converted only if it and all that it calls would run', async () => {
    const report = await reportOf({
      'fine.item': calling('leaf'),
      'leaf.item': writing('out.csv'),
      'top.item': calling('middle'),
      'middle.item': calling('sap'),
      'sap.item': unknown(),
      'self.item': calling('self'),
      'far/apart.item': calling('leaf'),
      'orphan.item': calling('absent'),
    });
    const todos = Object.fromEntries(report.jobs.map(({ name, todos }) => [name, todos.map(({ text }) => text)]));
    expect(todos).toEqual({
      fine: [],
      leaf: [],
      top: ['It calls `middle`, which has work left.'],
      middle: ['It calls `sap`, which has work left.'],
      sap: ['tSAPInput has no equal here yet.'],
      self: [expect.stringContaining('leads back')],
      apart: [expect.stringContaining('relative paths')],
      orphan: [expect.stringContaining('`absent`')],
    });
  });

  it("has the checker's errors as work left", async () => {
    const project = await convert({ 'a.item': writing('/out.csv') });
    project.jobs[0].job.nodes.tFileOutputDelimited_1.path = '${nowhere}';
    expect((await checkProject(project)).report.jobs[0].todos).toEqual([{ text: expect.stringContaining('nowhere') }]);
  });

  it('lists secrets and roots, and lets no text of a job become markup', async () => {
    const report = await reportOf({
      'a.item': item(
        context({ key: ['Password', 'hunter22'], unused: ['Password', 'hunter22'], home: 'C:\\data\\in' }),
        node('tWarn_1', { MESSAGE: 'context.key' }),
        node('tLogRow_1'),
        node('tLogRow_2'),
      ),
      '<img src=x>[b](c).item': unknown(),
    });
    const text = reportText(report);
    expect(text).toContain('1 job converted, 1 with work left.');
    expect(text).toContain('- `MILLRACE_KEY`, for a');
    expect(text).not.toContain('UNUSED');
    expect(text).toContain('- `tLogRow_1`, `tLogRow_2`: It was left out');
    expect(text).toContain('- `/srv/out`\n- `C:/data/in`');
    expect(text).toContain('- [ ] `tSAPInput_1`: tSAPInput has no equal');
    expect(text).toContain('\\<img src=x\\>\\[b\\](c)');
    expect(text).not.toContain('hunter22');
  });
});

describe('paths', () => {
  const mappings = [
    { from: 'C:\\Data\\', to: '/srv/data' },
    { from: 'c:/data/in', to: '/mnt/in/' },
    { from: '/home/ann', to: 'D:/ann' },
    { from: '\\\\nas\\share', to: '/nas' },
  ];

  it.each([
    ['c:\\DATA\\Out\\a.csv', '/srv/data/Out/a.csv'],
    ['/C:/Data//in/a.csv', '/mnt/in/a.csv'],
    ['C:/Data/', '/srv/data/'],
    ['C:/Database/a.csv', 'C:/Database/a.csv'],
    ['/home/ann/${day}.csv', 'D:/ann/${day}.csv'],
    ['/home/Ann/a.csv', '/home/Ann/a.csv'],
    ['\\\\NAS\\share\\a.csv', '/nas/a.csv'],
    ['${folder}\\a.csv', '${folder}/a.csv'],
    ['\\d+', '\\d+'],
  ])('maps %s to %s', (path, mapped) => expect(mapPath(path, mappings)).toBe(mapped));

  it('gathers paths into the folders that hold them', () => {
    const paths = [
      'C:\\Users\\ann\\etl\\in\\a.csv',
      'c:/users/ann/etl/b_${n}.csv',
      'D:/a.csv',
      '/opt/x/',
      'a/b',
      '/',
      ';',
    ];
    expect(rootsOf(paths)).toEqual(['/opt/x', 'C:/Users/ann/etl', 'D:/']);
  });

  it('maps the start of a path that is computed', async () => {
    const computed = writing('@').replace(
      '&#34;@&#34;',
      '&#34;C:\\\\Data\\\\&#34; + &#34;a&#34;.toUpperCase() + &#34;\\\\b.csv&#34;',
    );
    const { jobs, roots } = await convert({ 'a.item': computed }, '', mappings);
    expect(JSON.stringify(jobs[0].job)).toMatch(/\/srv\/data\/.*\/b\.csv/);
    expect(roots).toEqual([]);
  });
});
