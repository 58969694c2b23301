import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { GivenFormat } from '../../../runtime/csv/csv-settings.ts';
import { inferCsv } from '../../../runtime/infer/csv/infer-csv.ts';
import { previewCsv } from '../../../runtime/infer/csv/preview-csv.ts';
import { JobError } from '../../../runtime/run/job-error.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { columnsOf } from './read-csv.ts';
import { fileOfPieces, readPieces } from './read-pieces.ts';
import { SAVED_FILES, type SavedFile } from './saved-files.ts';

const AL_AND_BO = [
  [1, 'Al'],
  [2, 'Bo'],
];

const formatOf = ({ schema = 'id:int name', settings }: SavedFile) => ({ ...settings, columns: columnsOf(schema) });
const unlessJobError = (error: unknown) => (error instanceof JobError ? undefined : Promise.reject(error));

describe.each(Object.entries(SAVED_FILES))('a file with %s', (_, saved) => {
  const { content, rows = AL_AND_BO, note } = saved;
  const format = formatOf(saved);

  test('gives its rows, to the reader and in a preview', async () => {
    const read = await readPieces(fileOfPieces(content), format);
    expect([read.rows, read.rejects]).toEqual([rows, []]);
    if (note) expect(read.notes.join('\n')).toContain(note);
    const preview = await previewCsv(fileOfPieces(content), format);
    const texts = rows.map((row) => row.map((value) => ({ text: value === null ? null : String(value) })));
    expect(preview.rows.map(({ cells }) => cells)).toEqual(texts);
  });

  test('reads the same wherever it is cut into chunks', async () => {
    const bytes = Buffer.from(content);
    const whole = await readPieces(fileOfPieces(bytes), format);
    expect(await readPieces(fileOfPieces(...Array.from(bytes, (byte) => Buffer.of(byte))), format)).toEqual(whole);
    for (let cut = 0; cut < bytes.length; cut++) {
      expect(await readPieces(fileOfPieces(bytes.subarray(0, cut), bytes.subarray(cut)), format)).toEqual(whole);
    }
  });
});

test('a file that is cut short gives an error, or its rows up to the one that was cut', async () => {
  const bytes = Buffer.from('\ufeffid,name,n\r\n10,"Zoë, ""Z""",5\r\n20,"two\nlines",6\r\n30,😀,7\r\n');
  const format = { columns: columnsOf('id:int name n:int') };
  const { rows } = await readPieces(fileOfPieces(bytes), format);
  expect(rows).toHaveLength(3);
  for (let cut = 0; cut < bytes.length; cut++) {
    const read = await readPieces(fileOfPieces(bytes.subarray(0, cut)), format).catch(unlessJobError);
    if (read) expect(read.rows).toEqual(rows.slice(0, read.rows.length));
  }
});

test.each<[string, string, number[], GivenFormat?]>([
  ['totals that rows follow', 'id,name\n1,Al\nTotal,1\n(1 row)\n2,Bo\n', [3, 4]],
  ['totals that a bad row follows', 'id,name\nTotal,1\nx,Bo\n', [2, 3]],
  ['a last row that lacks a field', 'id,name\n1,Al\n2\n', [3]],
  ['a bad first row', 'id,name\nabc,Al\n', [2]],
  ['units in a later line', 'id,name\n1,Al\n[no.],\n', [3]],
  ['one record with an empty field too many', 'id,name\n1,Al,\n2,Bo\n', [2]],
  ['what may be a comma in every name', 'id,name\n1,Al,\n2,Bo,\n3,Ng,Li\n', [2, 3, 4]],
  ['a value after the trailing delimiter', `id,name\n${'1,Al,\n'.repeat(20)}3,Ng,Li\n`, [22]],
  ['a footer where none is set', 'id,name\n1,Al\n(1 row)\n', [3], { footerLines: 0 }],
  ['a second currency', 'id,name\n$1,Al\n2,Bo\n€3,Cy\n', [4]],
])('%s is rejected, and not skipped', async (_, content, lines, settings) => {
  const format = { ...settings, columns: columnsOf('id:int name') };
  expect((await readPieces(fileOfPieces(content), format)).rejects.map(({ line }) => line)).toEqual(lines);
  expect((await previewCsv(fileOfPieces(content), format)).rejected).toBe(lines.length);
});

test.each<[string, string, string?, GivenFormat?]>([
  ['id,name\n1,Al\nThat is all\n', '"footerLines"'],
  ['name,id,n\nAl,1,1\nTotal,,1\n', '"footerLines"', 'name id:int n:int'],
  ['id,name\npieces,text\n1,Al\n', '"unitLines"'],
  ['Staff\n1,Al\n', '"skipLines"', undefined, { header: false }],
  ['id,name\n# none\n', 'set "comment" to "#"'],
  ['id,name\n1,"a\\"b"\n', 'set "escape" to "backslash"'],
  ['id\tname\n1\t"Al" Li\n', 'set "quote" to "none"'],
  [`id,name\n1,'Ng, Li'\n`, `set "quote" to "'"`],
  ['id,name\n1,Al,\n', '"trailingDelimiter"'],
  ['d,n\n45322,1\n', '"serialDates"', 'd:date'],
  ['d,n\n60,1\n', 'is not a date', 'd:date', { serialDates: '1900' }],
  ['id,name\nN/A,Al\n', 'must be nullable'],
  ['id,name\n1.425,Al\n', '"decimalMark"'],
  ['id;name\n1.234 €;Al\n', '"decimalMark"'],
  [`id,name${','.repeat(100_000)}\n`, 'more than 100000 fields'],
  [`id,name\n${'x,'.repeat(200_000)}x\n`, 'has 200001 fields'],
  ['x\n'.repeat(600_000), 'more than 1 MiB above its first row', undefined, { skipLines: 700_000 }],
])('error %# names its cause', async (content, words, schema, settings) => {
  const pieces = content.match(/[^]{1,300000}/g) ?? [];
  const reading = readPieces(fileOfPieces(...pieces), formatOf({ content, schema, settings }), { takesRejects: false });
  await expect(reading).rejects.toThrow(words);
});

test('damaged files give only rows, rejects and errors for the user, and a preview counts as the reader does', async () => {
  const splice = fc.tuple(
    fc.nat(80),
    fc.nat(3),
    fc.constantFrom('', ...'"\',;\t|\\\r\n #(-0\0ÿ'.split(''), '\n\n', 'Total', '1,234', '01/02/2024', 'sep='),
  );
  const files = fc.constantFrom(...Object.values(SAVED_FILES));
  const property = fc.asyncProperty(
    files,
    fc.array(splice, { maxLength: 5 }),
    fc.nat(80),
    async (saved, splices, cut) => {
      let { content } = saved;
      for (const [place, length, text] of splices) {
        const at = place % (content.length + 1);
        content = content.slice(0, at) + text + content.slice(at + length);
      }
      const [file, format] = [fileOfPieces(content), formatOf(saved)];
      const read = await readPieces(file, format).catch(unlessJobError);
      const inPieces = fileOfPieces(content.slice(0, cut), content.slice(cut));
      expect(await readPieces(inPieces, format).catch(unlessJobError)).toEqual(read);
      const preview = await previewCsv(file, format).catch(unlessJobError);
      if (read)
        expect([preview?.sample.rows, preview?.rejected]).toEqual([
          read.rows.length + read.rejects.length,
          read.rejects.length,
        ]);

      const inferred = await inferCsv(file, saved.settings).catch(unlessJobError);
      if (inferred === undefined) return;
      const again = await readPieces(file, { ...saved.settings, ...inferred.settings, columns: inferred.columns });
      const isWarned = inferred.notes.some(({ message }) => message.includes('will be rejected'));
      if (!isWarned) expect(again.rejects).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 300 * ROUNDS });
});
