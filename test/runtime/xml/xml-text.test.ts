import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { XML } from '../../../runtime/infer/xml/xml-format.ts';
import { JobError } from '../../../runtime/run/job-error.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { mutated } from './random-rows.ts';
import { memoryFile } from '../records/read-records.ts';
import { readXml, rowsOf, texts } from './read-xml.ts';

const value = async (xml: string | Buffer) => (await rowsOf(xml, '/r', '.'))[0]?.[0];

describe('encodings', () => {
  it.each([
    ['ISO-8859-1', 'latin1', 'Zoë'],
    ['windows-1252', 'windows-1252', '5 €'],
    ['Shift_JIS', 'shift_jis', '表示'],
    ['KOI8-R', 'koi8-r', 'да'],
    ['UTF-16', 'utf-16', '😀'],
    ['UTF-16', 'utf-16be', '😀'],
    ['utf-16', 'utf-8', '😀'],
  ])('reads a file that declares %s and is %s', async (declared, encoding, text) => {
    expect(await value(iconv.encode(`<?xml version="1.0" encoding='${declared}'?><r>${text}</r>`, encoding))).toBe(
      text,
    );
  });

  it('refuses text that belies its declaration, until the setting decides', async () => {
    const wrong = Buffer.from('<?xml version="1.0" encoding="UTF-8"?><r>Zoë!</r>', 'latin1');
    await expect(value(wrong)).rejects.toThrow('not valid UTF-8');
    expect((await readXml(wrong, '/r', texts('.'), { encoding: 'latin1' })).rows).toEqual([['Zoë!']]);
    await expect(value('<?xml version="1.0" encoding="ISO-8859-1"?><r>Zoë</r>')).rejects.toThrow('looks like UTF-8');
  });

  it('takes blank lines above the declaration, and counts them', async () => {
    await expect(value('\n\n<?xml version="1.0"?>\n<r></x>')).rejects.toThrow(
      'line 4: the XML is not well-formed: an end tag comes where </r> is due',
    );
  });
});

describe('entities', () => {
  it('reads CDATA, references, and what the DOCTYPE declares', async () => {
    const doctype = `<!DOCTYPE r SYSTEM "absent.dtd" [<!-- <!ENTITY a "no"> --><!ENTITY a "&#233;&b;"><!ENTITY b '>&amp;'>
      <!ATTLIST r id ID #IMPLIED unit (kg|g) "kg" own CDATA "no" v CDATA #FIXED "&b;">]>`;
    const xml = `${doctype}<r own="yes"><![CDATA[<&]]>&#x1F600;<!-- c -->&a;&#13;\r\n</r>`;
    expect(await rowsOf(xml, '/r', '.', '@unit', '@own', '@v')).toEqual([['<&😀é>&\r\n', 'kg', 'yes', '>&']]);
  });

  const tenfold = Array.from({ length: 9 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join('');

  it.each([
    ['<!DOCTYPE r [<!ENTITY x SYSTEM "neighbour.txt">]><r>&x;</r>', 'external entities are never read'],
    [`<!DOCTYPE r [<!ENTITY e0 "ha">${tenfold}]><r>&e9;</r>`, 'expands to far more text'],
    [`<!DOCTYPE r [<!ENTITY x "${'a'.repeat(50_000)}">]><r>${'&x;'.repeat(50_000)}</r>`, 'expands to far more text'],
    ['<!DOCTYPE r [<!ENTITY x "&x;">]><r>&x;</r>', 'expands to far more text'],
    ['<!DOCTYPE r [<!ENTITY x "<b/>">]><r>&x;</r>', 'holds tags'],
    ['<r>&nbsp;</r>', 'the entity &nbsp; is not declared'],
    ['<r>&constructor;</r>', 'is not declared'],
    ['<r>\nAT&T\n</r>\n', 'line 2: an & stands by itself'],
    ['id,name\n', 'may be of another format'],
    ['', 'has no XML element'],
  ])('refuses case %#', async (xml, message) => {
    await expect(value(xml)).rejects.toThrow(message);
  });
});

describe('limits', () => {
  const mebi = (piece: string, count: number) => new Array<Buffer>(count).fill(Buffer.alloc(1024 * 1024, piece));
  const read = (...parts: (string | Buffer[])[]) =>
    readXml(
      parts.flat().map((part) => Buffer.from(part)),
      '/r',
      texts('@a'),
    );

  it('holds for depth, attributes and the DOCTYPE', async () => {
    expect((await read('<r>'.repeat(256), '</r>'.repeat(256))).rows).toHaveLength(1);
    await expect(read('<r>'.repeat(257))).rejects.toThrow('more than 256 elements lie inside one another');
    await expect(read('<r', ' a=""'.repeat(20_001))).rejects.toThrow('more than 20,000 attributes');
    await expect(read('<!DOCTYPE r [', mebi(' ', 1), ']><r/>')).rejects.toThrow('DOCTYPE has over 1 Mi characters');
  });

  it('holds for a record, and for text outside one', async () => {
    await expect(read('<r>', mebi(`<b>${'x'.repeat(1017)}</b>`, 33))).rejects.toThrow(
      'the <r> from line 1 has more than 33,554,432',
    );
    await expect(read('<l>', mebi('x', 33))).rejects.toThrow('characters have no tag between them');
  });
});

describe('damage', () => {
  const SAMPLE = `<?xml version="1.0" encoding="UTF-8"?>\r\n<!DOCTYPE l [<!ENTITY e "é"><!ATTLIST r b CDATA "c">]><l xmlns:n="u"><r a="&e;😀"><n:v><![CDATA[]]]>\r\n€</n:v></r><!-- - --><r><v/><v/></r><r><v>&#x41;</v></r><t>表</t></l>`;
  const COLUMNS = texts('@a', '@b', 'v', '../t');

  it('gives the same rows and rejects wherever a chunk ends', async () => {
    // Past the first KiB, which is joined to find the encoding.
    const padded = Buffer.from(SAMPLE.replace('?>', `?>${' '.repeat(1100)}`));
    const whole = await readXml(padded, '//r', COLUMNS);
    expect(whole.rows).toEqual([
      ['é😀', 'c', ']\n€', '表'],
      [null, 'c', 'A', '表'],
    ]);
    expect(whole.rejects).toMatchObject([{ line: 3, text: '<r><v/><v/></r>' }]);
    for (let at = 0; at < padded.length; at = at === 40 ? 1135 : at + 1) {
      expect(await readXml([padded.subarray(0, at), padded.subarray(at)], '//r', COLUMNS)).toEqual(whole);
    }
    expect(
      await readXml(
        [...padded].map((byte) => Buffer.of(byte)),
        '//r',
        COLUMNS,
      ),
    ).toEqual(whole);
  });

  it('fails wherever the file is cut short', async () => {
    const bytes = Buffer.from(SAMPLE);
    for (let at = 0; at < bytes.length; at++)
      await expect(readXml(bytes.subarray(0, at), '//r', COLUMNS)).rejects.toThrow(JobError);
  });

  it('gives only rows, rejects and messages for mutated files', { timeout: 600_000 }, async () => {
    const pieces = [
      ...'<>&;"\'/:!?[]%\0\r',
      '<r>',
      '</r>',
      '<r/>',
      '&e;',
      '&#0;',
      '&#xD800;',
      '<!--',
      ' xmlns="v"',
      '<v>1</v>',
    ];
    const ignoreMessage = (error: unknown) => expect(error).toBeInstanceOf(JobError);
    const property = fc.asyncProperty(mutated(SAMPLE, pieces), async (xml) => {
      await readXml(xml, '//r', COLUMNS).catch(ignoreMessage);
      await XML.infer(memoryFile('in.xml', xml), {}).catch(ignoreMessage);
    });
    await fc.assert(property, { seed: 1, numRuns: 250 * ROUNDS });
  });
});
