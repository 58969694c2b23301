import { describe, expect, it } from 'vitest';
import { parseLoop, pathOfColumn } from '../../../model/values/xml-path.ts';
import { columns } from '../../support/job-parts.ts';
import { readXml, rowsOf, texts } from './read-xml.ts';

const SHOP = `<shop name="S">
  <order id="1"><line sku="a">2</line><line sku="b">3</line><note>first</note></order>
  <order id="2" rush=""><line sku="c">4</line></order>
  <returns><order id="3"/></returns>
</shop>`;

describe('the loop', () => {
  it.each([
    ['/shop/order', '12'],
    ['//order', '123'],
    ['order', '123'],
    ['/shop/*/order', '3'],
    ['/*//order', '123'],
    ['//*//order', '123'],
    ['/shop/order[2]', '2'],
    ['//order[1]', '13'],
    ['//order[@rush]', '2'],
    ['//order[ @id = "3" ]', '3'],
  ])('%s leads to the orders %s', async (loop, ids) => {
    expect((await rowsOf(SHOP, loop, '@id')).join('')).toBe(ids);
  });

  it('gives records inside records in the order of their start tags', async () => {
    const xml = '<n><n><v>2</v><n><v>3</v></n></n><v>1</v></n>';
    expect(await rowsOf(xml, '//n', 'v', '../v')).toEqual([
      ['1', null],
      ['2', '1'],
      ['3', '2'],
    ]);
  });

  it('fails where it matches nothing, and names what the file has', async () => {
    await expect(rowsOf(SHOP, '/shop/Order', '@id')).rejects.toThrow(
      'in.xml has nothing at the loop /shop/Order. It has /shop/order/line (3 times), /shop/order (2 times)',
    );
    await expect(rowsOf('<error>Denied</error>', '//order', '@id')).rejects.toThrow('It has /error.');
    const allowed = await readXml(SHOP, '//refund', texts('@id'), { allowEmpty: true });
    expect(allowed).toMatchObject({ rows: [], notes: [expect.stringContaining('nothing at the loop //refund')] });
  });

  it.each([
    ['<rows>\n</rows>', '//row'],
    ['<reply><status>ok</status><rows/></reply>', '/reply/rows/row'],
  ])('takes %j as an empty list', async (xml, loop) => {
    expect(await readXml(xml, loop, texts('a'))).toMatchObject({ rows: [], notes: [] });
  });

  it.each(['/', '/a/', '/a/@b', '//a[b=1]', '/a[0]', '/a/..', '/a b'])('refuses %s', (loop) => {
    expect(parseLoop(loop)).toHaveProperty('fault');
  });
});

describe('columns', () => {
  it('take attributes, own text, and values of ancestors on either side of the record', async () => {
    expect(
      await rowsOf(SHOP, '//line', '@sku', '.', '../@id', '../note', '../../@name', '../line[1]/@sku', 'name()'),
    ).toEqual([
      ['a', '2', '1', 'first', 'S', 'a', 'line'],
      ['b', '3', '1', 'first', 'S', 'a', 'line'],
      ['c', '4', '2', null, 'S', 'c', 'line'],
    ]);
  });

  it("take an element's place among all those in its parent", async () => {
    const xml = '<r><a><x/><b/><b/></a><y/><a><b/></a></r>';
    expect(await rowsOf(xml, '//b', 'position()', '../position()', '../../position()')).toEqual([
      ['2', '1', '1'],
      ['3', '1', '1'],
      ['1', '3', '1'],
    ]);
  });

  it('choose among repeats by position and attribute', async () => {
    const xml = `<r><p t="a/b">1</p><p t="home">2</p><p t="home">3</p></r>`;
    const paths = ['p[2]', "p[@t='a/b']", "p[@t='home'][2]", './p[3]/@t', '*[1]', 'p[4]'];
    expect(await rowsOf(xml, '/r', ...paths)).toEqual([['2', '1', '3', 'home', '1', null]]);
  });

  it('tell absent and nil from empty', async () => {
    const xml = `<r xmlns:i="http://www.w3.org/2001/XMLSchema-instance" e=""><a/><b i:nil="true"/><c i:nil="false"> </c></r>`;
    expect(await rowsOf(xml, '/r', 'a', 'b', 'c', 'd', '@e', '@f')).toEqual([['', null, ' ', null, '', null]]);
  });

  it('reject a repeat, with the line and the text of the record', async () => {
    const { rows, rejects } = await readXml(
      '<l>\n<r><p>1</p></r>\n<r\n a=">"><p>2</p><p>3</p></r></l>',
      '//r',
      texts('p'),
    );
    expect(rows).toEqual([['1']]);
    expect(rejects).toMatchObject([
      {
        line: 3,
        column: 'c0',
        error: expect.stringContaining('p occurs 2 times'),
        text: '<r\n a=">"><p>2</p><p>3</p></r>',
      },
    ]);
  });

  it('reject every record of an ancestor whose value repeats, even after them', async () => {
    const { rows, errors } = await readXml('<l><t>1</t><r/><r/><t>2</t></l>', '//r', texts('../t'));
    expect([rows.length, errors.length]).toEqual([0, 2]);
  });

  it('read running text whole, but never join the values of fields', async () => {
    const xml = '<r><p>a <b>c</b> d</p><q> <x>1</x> <y>2</y></q></r>';
    expect(await rowsOf(xml, '/r', 'p', 'p/text()', 'q/string()')).toEqual([['a c d', 'a  d', ' 1 2']]);
    await expect(rowsOf(xml, '/r', 'q')).rejects.toThrow(
      'q holds elements, not a value. Set "from" to one of them, as q/x',
    );
  });

  it('are typed, trimmed on request, and named when no record has them', async () => {
    const xml = '<r id="7"><n> 1.50 </n><s>\n x\n</s><at>2024-01-31T08:05:00Z</at></r>';
    const { rows, notes } = await readXml(xml, '/r', columns('n decimal(4,2)', 's string', 'at timestamp', 'S int?'), {
      trim: true,
    });
    expect(rows).toEqual([[1.5, 'x', '2024-01-31 08:05:00', null]]);
    expect(notes).toEqual(['in.xml: no record has S. If some should, check "from".']);
    expect((await readXml(xml, '/r', columns('id int'))).errors).toEqual([
      '<r> has no id. For the attribute, set "from" to "@id"',
    ]);
  });

  it.each(['/a', 'a//b', 'a/', 'a/../b', '@a/b', 'a[last()]', 'a b'])('refuse the path %s', (from) => {
    expect(pathOfColumn({ name: 'c', from })).toHaveProperty('fault');
  });
});

describe('values of an ancestor with very many records', () => {
  const many = '<r/>'.repeat(110_000);
  const late = `<l>${many}<t>x</t></l>`;

  it('are given if they come first, or are attributes', async () => {
    const rows = await rowsOf(`<l a="1"><t>x</t>${'<r/>'.repeat(10_000)}</l>`, '/l/r', '../t', '../@a');
    expect([rows.length, new Set(rows.map(String))]).toEqual([10_000, new Set(['x,1'])]);
  });

  it('fail the job if they come too late, or again', async () => {
    await expect(rowsOf(late, '/l/r', '../t')).rejects.toThrow('../t comes too long after the records');
    await expect(readXml(late, '/l/r', columns('../t string'))).rejects.toThrow('records can wait no longer');
    await expect(rowsOf(`<l><t/>${'<r/>'.repeat(10_000)}<t/></l>`, '/l/r', '../t')).rejects.toThrow('or comes again');
  });
});

describe('namespaces', () => {
  const FEED = `<f xmlns="urn:f" xmlns:m="urn:m"><e m:id="1" xml:lang="de"><t>a</t><m:t>b</m:t><u xmlns="">c</u></e></f>`;

  it('are not needed for names that only one has', async () => {
    expect(await rowsOf(FEED, '/f/e', '@id', '@lang', 'u', 'm:t')).toEqual([['1', 'de', 'c', 'b']]);
    await expect(rowsOf(FEED, '/f/e', 't')).rejects.toThrow('t matches both t and m:t');
  });

  it("go by URI, whatever the file's prefixes", async () => {
    const namespaces = [
      { prefix: 'm', uri: 'urn:f' },
      { prefix: 'x', uri: 'urn:m' },
      { prefix: 'no', uri: '' },
    ];
    const { rows } = await readXml(FEED, '/m:f/m:e', texts('m:t', 'x:t', '@x:id', '@m:id', 'no:u', 'm:u'), {
      namespaces,
    });
    expect(rows).toEqual([['a', 'b', '1', null, 'c', null]]);
  });

  it('read customer actions in the layout of TPC-DI', async () => {
    const xml = `<TPCDI:Actions xmlns:TPCDI="http://www.tpc.org/tpc-di">
      <TPCDI:Action ActionType="NEW" ActionTS="2007-07-07T02:56:25"><Customer C_ID="0" C_TIER="3">
        <ContactInfo><C_ALT_EMAIL>a@example.org</C_ALT_EMAIL><C_PHONE_1><C_EXT>12</C_EXT></C_PHONE_1></ContactInfo>
        <Account CA_ID="5"><CA_B_ID>9</CA_B_ID></Account></Customer></TPCDI:Action>
      <TPCDI:Action ActionType="UPDCUST"><Customer C_ID="0" C_TIER=""><ContactInfo><C_ALT_EMAIL/></ContactInfo></Customer></TPCDI:Action>
      <TPCDI:Action ActionType="INACT"><Customer C_ID="0"/></TPCDI:Action></TPCDI:Actions>`;
    const paths = [
      '@ActionType',
      'Customer/@C_TIER',
      'Customer/ContactInfo/C_ALT_EMAIL',
      'Customer/ContactInfo/C_PHONE_1/C_EXT',
    ];
    expect(await rowsOf(xml, '/Actions/Action', ...paths)).toEqual([
      ['NEW', '3', 'a@example.org', '12'],
      ['UPDCUST', '', '', null],
      ['INACT', null, null, null],
    ]);
    expect(await rowsOf(xml, '//Account', '../../@ActionType', '../@C_ID', '@CA_ID', 'CA_B_ID')).toEqual([
      ['NEW', '0', '5', '9'],
    ]);
  });
});
