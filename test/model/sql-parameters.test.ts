import { describe, expect, it } from 'vitest';

import { parameterNames, replaceParameters } from '../../model/values/sql-parameters.ts';

describe('parameterNames', () => {
  it.each([
    ['lists each name once, in order', 'select :b, :a_1 where x=:b', ['b', 'a_1']],
    ['skips strings', `select '08:aa', 'it''s :no', :yes`, ['yes']],
    ['skips quoted names', 'select "a:no", `b:no`, [c:no], :yes', ['yes']],
    ['skips comments', `select /* :no ' */ :a -- it's :no\n, :b # :no`, ['a', 'b']],
    ['skips casts and assignments', 'select a::text, @n:=1, :yes::int', ['yes']],
    ['sees no comment inside a string', `select '--', '/*', :yes`, ['yes']],
    ['reads a string that ends in a backslash', String.raw`select 'C:\', :yes, 'x'`, ['yes']],
    ['reads a quote escaped by a backslash', String.raw`select 'it\'s :no', :yes`, ['yes']],
  ])('%s', (_, sql, names) => {
    expect(parameterNames(sql)).toEqual(names);
  });

  it('follows the dialect when it is known', () => {
    expect(parameterNames('select 1--:n', 'mysql')).toEqual(['n']);
    expect(parameterNames('select 1--:n', 'sqlite')).toEqual([]);
  });
});

describe('replaceParameters', () => {
  it('replaces every use and nothing else', () => {
    const replaced = replaceParameters(`select '😀:a', :a, :ab, :a`, 'sqlite', (name) => `<${name}>`);
    expect(replaced).toBe(`select '😀:a', <a>, <ab>, <a>`);
  });
});
