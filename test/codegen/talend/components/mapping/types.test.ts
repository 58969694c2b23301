import { expect, it } from 'vitest';
import { bytesText } from '../../../../../runtime/library/talend.ts';
import { node, schema, connect, item, runImported, tag } from '../../item.ts';
import { linesOf, refusalOf, subjob, table } from './subjobs.ts';

const convert = (name, given, outputs) => subjob('tConvertType', { AUTOCAST: true }, { [`${name}In`]: given }, outputs);

it('tConvertType converts an Object by its class, makes lists, and rejects pairs that Talend lacks', async () => {
  const objects = [
    ['a Object', 'b Object', 'c Object'],
    [
      { a: '65.9', b: '"12"', c: "'A'" },
      { a: 'null', b: '', c: 'null' },
    ],
  ];
  const listed = [
    ['a byte[]', 'b Float', 'c Double'],
    [
      { a: 'new byte[]{1, -2}', b: '1f', c: '1d' },
      { a: 'null', b: 'null', c: 'null' },
    ],
  ];
  const pairs = [['a Long!', 'b', 'c Boolean'], ['5;7;']];
  const lines = await linesOf(
    convert('whole', objects, { whole: [['a Integer!', 'b Long', 'c Short']] }),
    convert('lists', listed, { lists: [['a List', 'b List', 'c List']] }),
    convert('boxed', [['a Float', 'b BigDecimal'], ['1;2.50']], { boxed: [['a Object', 'b Object']] }),
    convert('pairs', pairs, {
      passed: [['a Date', 'b Integer', 'c Integer!']],
      failed: [['a Date', 'b Integer', 'errorCode', 'errorMessage'], 'REJECT'],
    }),
    subjob(
      'tMap',
      {},
      { numbers: [['n Integer'], ['4']] },
      { mapped: [['half Object']] },
      tag('nodeData', {}, table('input', 'numbers'), table('output', 'mapped', { half: 'numbers.n / 2.0' })),
    ),
  );
  expect(lines).toEqual({
    whole: ['65;12;65', '0;;'],
    lists: ['[1, -2];[1.0];[1.0]', ';[];'],
    boxed: ['1.0;2.50'],
    passed: [],
    failed: [";7;1;a:Can't support convert long to Date  ;c:Can't support convert Boolean to int   - Line: 0"],
    mapped: ['2.0'],
  });
});

it('refuses what fails on every row, and an Object whose class would be lost', () => {
  expect(refusalOf(convert('a', [['n Long'], ['1']], { out: [['n Date']] }))).toContain('fails on every row');
  expect(refusalOf(convert('a', [['d Date'], ['01-01-2024']], { out: [['d Object']] }))).toContain('is given a Date');
  const mixed = [['n Object'], [{ n: '1.5' }, { n: '"2"' }]];
  expect(refusalOf(convert('a', mixed, { out: [['n Integer']] }))).toContain('is given a Double');
});

it("writes bytes as text in the file's encoding", async () => {
  const columns = ['data byte[]'];
  const VALUES = [{ SCHEMA_COLUMN: 'data', VALUE: 'new byte[]{(byte) 0xC3, (byte) 0xA4}' }];
  const run = await runImported(
    item(
      node('tFixedFlowInput_1', { VALUES }, schema(columns)),
      node('tFileOutputDelimited_1', { FILENAME: '"out"', ENCODING: '"ISO-8859-15"' }, schema(columns)),
      connect('tFixedFlowInput_1', 'tFileOutputDelimited_1', 'row1'),
    ),
  );
  expect(run.files.out, run.stderr).toBe('ä\n');
  const texts = ['UTF-8', 'ISO-8859-1', 'windows-1252', 'US-ASCII'].map((name) => bytesText(Uint8Array.of(128), name));
  expect(texts).toEqual(['\ufffd', '\x80', '€', '\ufffd']);
});
