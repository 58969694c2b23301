import { describe, expect, it } from 'vitest';
import { formula, partsOf, raw, sheet, shown, zipOf } from '../../../../runtime/xlsx/make-workbook.ts';
import { refusalOf } from '../../import-job.ts';
import { connect, node, rowsNode, schema } from '../../item.ts';
import { queries, reader, runSaved, saved } from './parts.ts';

const DAY = { pattern: '"dd/MM/yyyy HH:mm"' };
const excel = (number, settings, columns, ...more) =>
  reader(
    'tFileInputExcel',
    number,
    { VERSION_2007: true, FILENAME: '"in.xlsx"', HEADER: '1', ...settings },
    columns,
    ...more,
  );
const named = (...sheets) => ({ SHEETLIST: sheets.map((SHEETNAME) => ({ SHEETNAME })) });

describe('workbooks', () => {
  it('are read by position, with the text that Talend makes of cells, and are written', async () => {
    const book = partsOf({
      North: sheet([
        ['id', 'note', 'day'],
        [1, shown('00000', 42), shown('d/m/yy h:mm', 45322.5), 'margin'],
        [2, shown('yyyy-mm-dd', 45322), '01/02/2024 08:00'],
        [1.5, 'dropped'],
        [],
        [3, raw(' t="e"><v>#N/A</v>')],
        [4, formula('0.1+0.2', 0.30000000000000004)],
      ]),
      '.South': sheet([['id'], [5, ' x ']]),
    });
    const dated = [['id Integer'], ['note'], ['day Date', undefined, DAY]];
    const rejected = ['id Integer', 'note', ['day Date', DAY], 'errorCode'];
    const written = [['id Integer'], ['cost BigDecimal'], ['day Date', undefined, DAY]];
    const columns = ['id Integer', 'cost BigDecimal', ['day Date', DAY]];
    const writer = (number, rows, settings) => [
      rowsNode(`tFixedFlowInput_${number}`, columns, rows),
      node(`tFileOutputExcel_${number}`, { INCLUDEHEADER: true, ...settings }, schema(columns)),
      connect(`tFixedFlowInput_${number}`, `tFileOutputExcel_${number}`, `row${number}`),
    ];
    const { lines, files } = await runSaved(
      [
        ...excel(1, named('"North"'), dated, schema(rejected, 'REJECT')),
        ...saved('tFileInputExcel_1', 7, rejected, 'REJECT'),
        ...excel(2, { ALL_SHEETS: true, FOOTER: '1' }, [['id']]),
        ...excel(
          3,
          { ...named('1', '"North"'), AFFECT_EACH_SHEET: true, TRIMALL: true, FIRST_COLUMN: '2', LIMIT: '2' },
          [['note']],
        ),
        ...excel(4, { ALL_SHEETS: true, STOPREAD_ON_EMPTYROW: true, LAST_COLUMN: '1' }, [['id'], ['note']]),
        ...excel(5, { ...named('0'), LIMIT: '3' }, [['id Integer']]),
        ...writer(1, ['1;2.50;31/01/2024 08:05'], { FILENAME: '"out.xls"', SHEETNAME: '"Costs"' }),
        ...excel(6, { FILENAME: '"out.xlsx"', ...named('"Costs"') }, written),
        connect('tFixedFlowInput_1', 'tFileInputExcel_6', 'OnSubjobOk', 'SUBJOB_OK'),
        ...writer(2, [], { VERSION_2007: true, FILENAME: '"none.xlsx"', DELETE_EMPTYFILE: true }),
      ],
      { files: { 'in.xlsx': { base64: (await zipOf(book)).toString('base64') } } },
    );
    expect([1, 2, 3, 4, 5, 6, 7].map(lines)).toEqual([
      ['1;42;31/01/2024 12:00', '2;Wed Jan 31 00:00:00 UTC 2024;01/02/2024 08:00', ';;', '3;;', '4;0.3;'],
      ['1', '2', '1.5', '', '3', '4', 'id'],
      ['x', '42'],
      ['1;', '2;', '1.5;'],
      ['1', '2', ''],
      ['1;2.5;31/01/2024 08:05'],
      [';;;'],
    ]);
    expect(files).not.toHaveProperty(['none.xlsx']);
  });

  it.each([
    [{ VERSION_2007: false }, '.xls workbook'],
    [{ GENERATION_MODE: 'EVENT_MODE' }, 'event mode'],
    [{ SHEETLIST: [{ SHEETNAME: '"Q.*"', USE_REGEX: true }] }, 'regular expression'],
  ])('are refused with %j', (settings, words) => {
    expect(refusalOf(...excel(1, settings, [['id']]))).toContain(words);
  });
});

describe('tFileInputXML', () => {
  const xml = (number, columns, settings = {}) =>
    reader(
      'tFileInputXML',
      number,
      { FILENAME: '"in.xml"', LOOP_QUERY: '"shop/order"', MAPPING: queries(columns), ...settings },
      columns,
    );

  it('takes the first match, and defaults for what is absent', async () => {
    const text =
      '<shop name="N"><order id="1"><tag>a</tag><tag>b</tag></order><order id="x"/><order><tag/></order><order/></shop>';
    const { lines } = await runSaved(
      [
        ...xml(1, [
          ['id Integer!', '@id'],
          ['tag', 'tag', { defaultValue: '"none"' }],
          ['shop', '../@name'],
          ['blank'],
        ]),
        ...xml(2, [['id', '@id']], { LIMIT: '2' }),
        ...xml(3, [['id', '@id']], { FILENAME: '"absent.xml"' }),
      ],
      { files: { 'in.xml': text } },
    );
    expect([1, 2, 3].map(lines)).toEqual([['1;a;N;', '0;;N;', '0;none;N;'], ['1', 'x'], []]);
  });

  it('refuses a query that cannot be followed', () => {
    expect(refusalOf(...xml(1, [['tags', 'count(tag)']]))).toContain('The query of `tags`');
  });
});
