import { expect, it } from 'vitest';
import type { Settings } from '../../../runtime/infer/file-format.ts';
import { XML } from '../../../runtime/infer/xml/xml-format.ts';
import { memoryFile } from '../records/read-records.ts';

/** It also checks that a reader with what was inferred rejects nothing. */
async function infer(xml: string, given: Settings = {}) {
  const file = memoryFile('in.xml', xml);
  const { columns, settings, notes } = await XML.infer(file, given);
  const preview = await XML.preview(file, settings, columns);
  expect(preview.rejected).toBe(0);
  return {
    settings,
    columns: columns.map(
      ({ name, type, nullable, from }) => `${name} ${type}${nullable ? '?' : ''}${from ? ` < ${from}` : ''}`,
    ),
    notes: notes.map(({ message }) => message).join('\n'),
    rows: preview.rows.map(({ cells }) => cells.map(({ text }) => text)),
  };
}

const ORDERS = `<shop><made>2024-01-01</made><orders>
  <order id="1"><day>2024-01-31</day><bill><city>A</city></bill><ship><city>B</city></ship><total unit="EUR">1.50</total>
    <tel>x</tel><tel>y</tel><line><id>7</id></line><line><id>8</id></line></order>
  <order id="2"><day>2024-02-01</day><total unit="USD">20.00</total><line><id>9</id></line></order>
</orders></shop>`;

it('finds the loop, the columns and their types, and says what repeats', async () => {
  const { settings, columns, notes } = await infer(ORDERS);
  expect(settings).toEqual({ loop: '/shop/orders/order' });
  expect(columns).toEqual([
    'id int < @id',
    'day date',
    'bill_city string? < bill/city',
    'ship_city string? < ship/city',
    'total decimal(12,2)',
    'unit string < total/@unit',
    'tel_1 string? < tel[1]',
    'tel_2 string? < tel[2]',
  ]);
  expect(notes).toContain(
    '`line` occurs up to 2 times in a record. It is left out. For a row for each, set "loop" to /shop/orders/order/line.',
  );
});

it('keeps to a given loop, and adds the values of ancestors that repeat', async () => {
  const { columns, rows } = await infer(ORDERS, { loop: '//line' });
  expect(columns).toEqual(expect.arrayContaining(['order_id int < ../@id', 'day date < ../day', 'id int']));
  expect(rows.map((row) => [row[0], row.at(-1)].join())).toEqual(['1,7', '1,8', '2,9']);
  await expect(infer(ORDERS, { loop: '//item' })).rejects.toThrow('Its records may be at /shop/orders/order');
});

it.each([
  ['<rows><row><a>1</a><b>x</b></row></rows>', '/rows/row', ['a int', 'b string']],
  ['<rows><row a="1"/></rows>', '/rows/row', ['a int < @a']],
  ['<ids><id>1</id><id>2</id></ids>', '/ids/id', ['id int < .']],
  ['<l><r><p>a <b>c</b></p></r><r><p><b>d</b></p></r></l>', '/l/r', ['p string < p/string()']],
  ['<l><r><a>1</a></r><r><a/></r></l>', '/l/r', ['a int?']],
])('finds the records of %s', async (xml, loop, columns) => {
  expect(await infer(xml)).toMatchObject({ settings: { loop }, columns });
});

it('tells names apart that differ only in their namespace', async () => {
  const xml =
    '<rss xmlns:m="urn:m"><item><title>a</title><m:title>b</m:title></item><item><m:title>c</m:title></item></rss>';
  expect(await infer(xml)).toMatchObject({
    settings: {
      namespaces: [
        { prefix: 'plain', uri: '' },
        { prefix: 'm', uri: 'urn:m' },
      ],
    },
    columns: ['title string? < plain:title', 'm_title string < m:title'],
    rows: [
      ['a', 'b'],
      [null, 'c'],
    ],
  });
});

it('names the other lists, and tells the kinds of a wildcard loop apart', async () => {
  const xml = '<z><cat n="1"/><cat n="2"/><dog n="3" w="4"/><dog n="5" w="6"/></z>';
  expect((await infer(xml)).notes).toContain('taken to be /z/dog. The file also repeats /z/cat');
  expect((await infer(xml, { loop: '/z/*' })).rows.join(' ')).toBe('cat,1, cat,2, dog,3,4 dog,5,6');
});
