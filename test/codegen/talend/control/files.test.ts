import { expect, it } from 'vitest';
import { jobOf } from '../import-job.ts';
import { fileNode, node, schema } from '../item.ts';
import { get, links, runTold, warn } from './parts.ts';

const current = (number, name) => get(`tFileList_${number}_CURRENT_${name}`);
const list = (number, folder, masks, more = {}) =>
  node(`tFileList_${number}`, {
    DIRECTORY: `"${folder}"`,
    FILES: masks.map((mask) => ({ FILEMASK: `"${mask}"` })),
    ...more,
  });

it('lists, inspects, moves and deletes files as Talend does', async () => {
  const columns = ['basename', 'dirname', 'mode_string', 'size Long', 'md5'];
  const dated = [...columns, 'abs_path', 'mtime Long', 'mtime_string'];
  const { said, files, stdout } = await runTold(
    [
      node('tChronometerStart_1'),
      list(1, 'in/', ['*.csv', '?.txt'], {
        CASE_SENSITIVE: 'NO',
        INCLUDSUBDIR: true,
        IFEXCLUDE: true,
        EXCLUDEFILEMASK: '"x*"',
        ORDER_BY_FILENAME: true,
        ORDER_ACTION_ASC: false,
      }),
      warn(
        1,
        `${get('tFileList_1_NB_FILE', 'Integer')} + " " + ${['FILE', 'FILEDIRECTORY', 'FILEEXTENSION'].map((name) => current(1, name)).join(' + " " + ')}`,
      ),
      list(2, 'absent', ['*']),
      list(3, 'in', [], { LIST_MODE: 'DIRECTORIES' }),
      warn(
        2,
        `${current(3, 'FILE')} + ${get('tFileList_2_NB_FILE', 'Integer')} + ${get('tFileList_1_NB_FILE', 'Integer')}`,
      ),
      list(4, 'in', ['*.csv']),
      node('tFileProperties_1', { FILENAME: current(4, 'FILEPATH') }, schema(dated)),
      node('tFileCopy_1', { FILENAME: current(4, 'FILEPATH'), DESTINATION: '"done"', REMOVE_FILE: true }),
      node('tFileProperties_2', { FILENAME: '"in/B.CSV"', MD5: true }, schema(columns)),
      fileNode('tFileOutputDelimited_2', columns, 'there.csv'),
      node('tFileProperties_3', { FILENAME: '"absent/a.csv"' }, schema(dated)),
      fileNode('tFileOutputDelimited_3', dated, 'absent.csv'),
      node('tFileDelete_1', { FILENAME: '"done/*"', FAILON: false }),
      node('tFileDelete_2', { FOLDER: true, DIRECTORY: '"in/sub"' }),
      node('tFileTouch_1', { FILENAME: '"mark"', CREATEDIR: true }),
      node('tFileExist_1', { FILE_NAME: '"done"' }),
      node('tFileExist_2', { FILE_NAME: '"in/sub/c.txt"' }),
      warn(3, `${get('tFileExist_2_EXISTS', 'Boolean')} + " " + ${get('tFileCopy_1_DESTINATION_FILEPATH')}`),
      node('tSleep_1', { PAUSE: 0 }),
      node('tChronometerStop_1', { SINCE_STARTER: true, STARTER: 'tChronometerStart_1', CAPTION: '"all"' }),
      links(
        'tFileList_1 each tWarn_1',
        'tFileList_3 each tWarn_2',
        'tFileList_4 each tFileProperties_1',
        'tFileProperties_1 done tFileCopy_1',
      ),
      links('tFileProperties_2 row2 tFileOutputDelimited_2', 'tFileProperties_3 row3 tFileOutputDelimited_3'),
      links(`tFileExist_1 if tFileExist_2 ${get('tFileExist_1_EXISTS', 'Boolean')}`, 'tFileExist_2 ok tWarn_3'),
    ],
    {
      files: {
        'in/.h.csv': '',
        'in/a[1].csv': '',
        'in/B.CSV': 'abc',
        'in/x.csv': '',
        'in/sub/c.txt': '',
        'in/sub/long.txt': '',
      },
    },
  );
  expect(said.map((text) => text.replaceAll('\\', '/'))).toEqual([
    '1 c.txt in/sub txt',
    '2 a[1].csv in csv',
    '3 B.CSV in CSV',
    '4 .h.csv in csv',
    'sub04',
    'false done/x.csv',
  ]);
  expect(files).toEqual({
    'done/.h.csv': '',
    'done/a[1].csv': '',
    'done/x.csv': '',
    'in/B.CSV': 'abc',
    'there.csv': 'B.CSV;in;rw;3;900150983cd24fb0d6963f7d28e17f72\n',
    'absent.csv': ';;;;;;;\n',
    mark: '',
  });
  expect(stdout).toMatch(/^\[ tChronometerStop_1 \] {2}all {2}\d+ milliseconds\n$/);
});

it.each([
  ['tFileCopy_1', { FILENAME: '"a"' }, 'DESTINATION'],
  ['tSQLiteRow_1', { QUERY: '"delete from t"' }, 'DBNAME'],
])('moves a path of %s that is computed from a fixed start', (name, settings, setting) => {
  const computed = node(name, { ...settings, [setting]: '"/old/" + TalendDate.getDate("CCYY")' });
  const text = JSON.stringify(jobOf([computed], { mapPath: (path) => path.replace('/old/', '/new/') }));
  expect(text).toContain('/new/');
  expect(text).not.toContain('/old/');
});
