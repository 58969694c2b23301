import { describe, expect, it } from 'vitest';
import { parseJsonPath } from '../../../model/values/java/json-path.ts';
import { jsonItems, jsonRecords, jsonText, jsonValue } from '../../../runtime/library/talend/json.ts';

const TEXT = String.raw`{"n":1.50,"big":12345678.9,"long":0.12345678901234567890,"u":null,"s":"x",
"o":{"a":1,"l":["a/b",2.0,{"k":"\u2028"}],"o":{"a":2}},"l":[{"a":1,"t":"x"},{"a":null},{"b":3},5,{"a":"1"}],"m":[[1,2],[3]]}`;

describe('a JsonPath', () => {
  // The results are those of Jayway's json-path 2.10.
  it.each([
    ['n', '1.5'],
    ['big', '1.23456789E7'],
    ['long', '0.12345678901234567890'],
    ['u.a', null],
    ['s[0]', null],
    ['u[*]', '[]'],
    ['nope[*].a', null],
    ['o', String.raw`{a=1, l=["a\/b",2.0,{"k":"\u2028"}], o={a=2}}`],
    ['l.[*].a', '[1,null,"1"]'],
    ['l[9]', null],
    ['l[0,1]', '[{"a":1,"t":"x"},{"a":null}]'],
    ['l[-2:]', '[5,{"a":"1"}]'],
    ['l.a', null],
    ['$..a', '[1,2,1,null,"1"]'],
    ['m[*][1]', '[2]'],
    ['l[?(@.a == 1)]', '[{"a":1,"t":"x"},{"a":"1"}]'],
    ["l[?(@.t != 'x')]", '[{"a":null},{"b":3},5,{"a":"1"}]'],
    ['l[?(@.a > 0)]', '[{"a":1,"t":"x"}]'],
    ['o[?(@.a == 1)].a', '[1]'],
    ['l.length()', '5'],
    ["['s']", 'x'],
  ])('%s finds %s', (path, found) => {
    expect(jsonValue(TEXT, path)).toBe(found);
  });

  it.each(['', '$.', 'a b', 'a[-1]', '$..*', 'a[*].length()', 'a.min()', "a[?(@.b == 'x' || @.c)]"])(
    'is not %j',
    (path) => {
      expect(parseJsonPath(path)).toBeUndefined();
    },
  );

  it('loops over a list, or over one value', () => {
    expect(['m', 'm[0][0]', 'u', 'n'].map((loop) => jsonItems(TEXT, loop))).toEqual([
      '[[1,2],[3]]',
      '[1]',
      '[null]',
      '[1.50]',
    ]);
  });
});

it('an XPath takes a list for repeated elements', () => {
  expect(jsonRecords('[{"a":[1,2],"b":null},{"a":[]}]', '/', 'a', 'a[2]', 'b')).toBe('[["1","2",""],[null,null,null]]');
});

it('text for JSON keeps its nulls only when told to, and embeds only sound JSON', () => {
  expect([jsonText(''), jsonText('', true), jsonText(null, true), jsonText('[x]')]).toEqual([
    '[]',
    '""',
    'null',
    '"[x]"',
  ]);
});
