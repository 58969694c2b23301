import { expect, it } from 'vitest';
import { pastedCells, withColumnsAndCells, withPastedCells } from '../../../model/edits/fixed-rows.ts';
import { columns } from '../../support/job-parts.ts';

const jobOf = (listed, rows) => ({ millrace: 1, nodes: { given: { component: 'fixed-rows', columns: listed, rows } } });
const paste = (job, text, row = 0, column = 0) => withPastedCells(job, 'given', pastedCells(text), { row, column });
const [N, S, T] = columns('n int', 's string', 't string?');

it('cells follow columns that move, come and go, and spare cells stay', () => {
  const edited = withColumnsAndCells(
    jobOf(
      [N, S],
      [
        [1, 'a'],
        [2, 'b', 'spare'],
      ],
    ),
    'given',
    [T, N],
  );
  expect(edited).toEqual(
    jobOf(
      [T, N],
      [
        [null, 1],
        [null, 2, 'spare'],
      ],
    ),
  );
});

it("reads a spreadsheet's cells as they are", () => {
  expect(pastedCells(' a\t"b\n""c"""\t\r\n\n5" nail\t"x" y\r\n')).toEqual([
    [' a', 'b\n"c"', ''],
    [''],
    ['5" nail', '"x" y'],
  ]);
});

it('makes columns of a header, with types that keep every text', () => {
  expect(paste(jobOf([], []), 'id\tzip\tprice\tday\tid\n1\t007\t1.5\t2024-01-31\t\n2\t8\t19.90\t\t\n')).toEqual(
    jobOf(columns('id int', 'zip string', 'price decimal(18,2)', 'day date?', 'id2 string?'), [
      ['1', '007', '1.5', '2024-01-31', null],
      ['2', '8', '19.90', null, null],
    ]),
  );
});

it('lays cells over others, and adds rows and columns for the rest', () => {
  expect(
    paste(
      jobOf(
        [N, S],
        [
          [1, 'a'],
          [2, 'b'],
        ],
      ),
      '\tx\nz\ty',
      1,
      1,
    ),
  ).toEqual(
    jobOf(
      [N, S, ...columns('column3 string?')],
      [
        [1, 'a', null],
        [2, '', 'x'],
        [null, 'z', 'y'],
      ],
    ),
  );
});

it('leaves out a header that repeats the names', () => {
  expect(paste(jobOf([N, S], []), 'n\ts\n1\ta')).toEqual(jobOf([N, S], [['1', 'a']]));
});
