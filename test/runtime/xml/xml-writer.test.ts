import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { AnyRow, Column } from '../../../model/values/column.ts';
import { xmlWriter, type XmlLayout } from '../../../runtime/xml/xml-writer.ts';
import { toXmlName } from '../../../model/values/xml-name.ts';
import { columns } from '../../support/job-parts.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';
import { EVERY_TYPE, randomRows } from './random-rows.ts';
import { readXml } from './read-xml.ts';

async function write(declared: readonly Column[], rows: readonly AnyRow[], layout: XmlLayout = {}) {
  const subjob = new FakeSubjob();
  const errors: string[] = [];
  const writer = xmlWriter<AnyRow>(
    subjob,
    { node: 'save', path: 'out.xml', columns: declared, ...layout },
    (_, error) => errors.push(error),
  );
  await subjob.run(() => rows.forEach(writer.write));
  return { xml: subjob.text('out.xml'), errors, notes: subjob.notes };
}

it('writes elements and attributes, leaves nulls out, and says which names it changed', async () => {
  const rows = [
    { id: 1, '1st name': 'a & b', at: '2024-01-31 08:05:00' },
    { id: 2, '1st name': '', at: null },
    { id: 3, '1st name': null, at: null },
  ];
  const layout = { root: 'people', row: 'person', attributes: ['id'], namespace: 'urn:a&b' };
  const { xml, notes } = await write(columns('id int', '1st name string?', 'at timestamp?'), rows, layout);
  expect(xml).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<people xmlns="urn:a&amp;b">
  <person id="1">
    <_x0031_st_x0020_name>a &amp; b</_x0031_st_x0020_name>
    <at>2024-01-31T08:05:00</at>
  </person>
  <person id="2">
    <_x0031_st_x0020_name></_x0031_st_x0020_name>
  </person>
  <person id="3"/>
</people>
`);
  expect(notes).toEqual(['save: "1st name" is no XML name, so it is written as _x0031_st_x0020_name.']);
});

it('never lets a column declare a namespace', () => {
  expect(['xmlns', 'xmlns:a', 'größe'].map(toXmlName)).toEqual(['_x0078_mlns', 'xmlns_x003A_a', 'größe']);
});

it('rejects a row with a character that XML cannot hold, and writes nothing of it', async () => {
  const { xml, errors } = await write(columns('n int', 's string'), [
    { n: 1, s: 'a\x01' },
    { n: 2, s: '\uffff' },
  ]);
  expect(xml).toContain('<rows>\n</rows>');
  expect(errors).toEqual([
    expect.stringMatching(/^column s: .*U\+0001, which XML cannot hold/),
    expect.stringContaining('U+FFFF'),
  ]);
});

it('writes rows of every type so that they read back, as elements or as attributes', { timeout: 600_000 }, async () => {
  const names = EVERY_TYPE.map(({ name }) => name);
  const property = fc.asyncProperty(randomRows(), fc.subarray(names), async (rows, attributes) => {
    const { xml } = await write(EVERY_TYPE, rows, { attributes });
    const declared = EVERY_TYPE.map((one) =>
      attributes.includes(one.name) ? { ...one, from: `@${toXmlName(one.name)}` } : one,
    );
    const back = await readXml(xml, '/rows/row', declared);
    expect(back).toMatchObject({ errors: [], rows: rows.map((row) => names.map((name) => row[name])) });
  });
  await fc.assert(property, { seed: 1, numRuns: 12 * ROUNDS });
});
