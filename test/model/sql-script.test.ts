import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { readScript } from '../../model/values/sql-script.ts';
import { splitScript } from '../../model/values/sql-statements.ts';
import { SQL_DIALECTS, type SqlDialect } from '../../model/values/sql-text.ts';
import { ROUNDS } from '../support/rounds.ts';

const ANYWHERE = [
  `select ';', 'it''s;', "a;b"`,
  'select 1 /* ; */ + 2 -- ;\n + 3',
  'select case when a then b end',
  'select 😀',
];
const STATEMENTS: Record<SqlDialect, string[]> = {
  sqlite: [
    String.raw`select 'C:\', [a;b]`,
    'create temp trigger t after insert on a begin select case 1 when 1 then 2 end; update a set end = 1; end',
    'drop trigger t',
  ],
  mysql: [
    String.raw`select 'it\'s;', "\";" # ;` + '\n, `a;b`',
    '/*!40101 set names utf8 */',
    'create table event (begin int, end int)',
    'create definer = `a`@`b` trigger t before insert on a for each row set new.end = if(new.begin, 1, 2)',
    'create trigger t before insert on a for each row if (a) then set b = 1; if c then set d = 2; end if; end if',
    'create function if not exists f() returns text return repeat(case when 1 then 2 end, 3)',
    'create procedure p() begin end',
    `create procedure p(begin int) a:begin
       declare continue handler for not found begin set x = 1; end;
       drop table if exists t; create table if not exists t (end int);
       if not exists (select a, b from t) then commit; elseif x then select begin, end from t for update; end if;
       case x when 1 then update t set end = 1; update t set end = 2; else begin end; end case;
       b: repeat set x = x + 1; until x > 3 end repeat b;
       while x in (1, 2) do loop leave a; end loop; end while;
     end a`,
    'create event e on schedule every 1 day do begin delete from a; end',
    'begin not atomic for i in 1..3 do select i; end for; end',
  ],
  postgres: [
    String.raw`select E'it\'s;', 'C:\', $$;$$, $a$ $$; $a$ /* /* ; */ ; */, a # b`,
    'create function f() returns int begin atomic select case when a then 1 end; select 2; end',
    'create procedure p() begin atomic end',
    'create rule r as on insert to a do (delete from b; delete from c)',
    'create trigger t after insert on a execute function f()',
  ],
};

describe('splitScript', () => {
  it.each(SQL_DIALECTS)('gives back the statements that a script in %s was put together from', (dialect) => {
    const gap = fc.constantFrom(';', ';\n', ' ;;\r\n', `; -- it's;\n`, ';/* ";\n */');
    const parts = fc.array(fc.tuple(fc.constantFrom(...ANYWHERE, ...STATEMENTS[dialect]), gap), { minLength: 2 });
    const property = fc.property(parts, (drawn) => {
      const lineOf = (at: number) => drawn.slice(0, at).flat().join('').split('\n').length;
      const found = splitScript(drawn.flat().join(''), dialect).map(({ sql, line }) => ({ sql, line }));
      expect(found).toEqual(drawn.map(([sql], at) => ({ sql, line: lineOf(at) })));
    });
    fc.assert(property, { seed: 1, numRuns: 100 * ROUNDS });
  });

  it('follows DELIMITER in MySQL', () => {
    const script = 'select 1;\nDELIMITER ;;\nselect 2; select 3;;\ndelimiter $$\nselect "$$"$$\nDELIMITER ;\nselect 4';
    expect(splitScript(script, 'mysql').map(({ sql }) => sql)).toEqual([
      'select 1',
      'select 2; select 3',
      'select "$$"',
      'select 4',
    ]);
  });
});

describe('readScript', () => {
  it.each([
    'begin; a',
    'a; commit; b',
    'begin; a; commit; begin; b; commit',
    'a; rollback',
    'begin isolation level serializable; a; commit',
    'a; commit and chain',
  ])('refuses %s', (script) =>
    expect(readScript(script, 'postgres', false).fault).toMatch(/would take over the transaction/),
  );

  it('takes a closing commit only from a script that runs once', () => {
    expect(readScript('start transaction; a; commit', 'mysql', false)).toMatchObject({
      statements: [{ sql: 'a', number: 2 }],
    });
    expect(readScript('delete from a; commit', 'sqlite', true).fault).toMatch(/^statement 2/);
  });

  it('leaves out what dump programs write for their own clients', () => {
    expect(readScript('LOCK TABLES `a` WRITE; b; UNLOCK TABLES;', 'mysql', false)).toMatchObject({
      statements: [{ sql: 'b', number: 2 }],
      note: expect.stringContaining('left out'),
    });
    expect(readScript('\\restrict k3y\nlock table a;\n\\unrestrict k3y\n', 'postgres', false)).toEqual({
      statements: [{ sql: 'lock table a', code: 'lock table a', number: 1, line: 2 }],
    });
  });

  it.each([
    ['mysql', 'USE `shop`'],
    ['mysql', '/*!40101 SET autocommit=0 */'],
    ['mysql', `load data local infile 'a' into table a`],
    ['postgres', '\\connect shop\nselect 1'],
    ['sqlite', '.mode csv\nselect 1'],
  ] as const)('refuses in %s, before the first statement has run, %s', (dialect, sql) =>
    expect(readScript(`drop table a; ${sql}`, dialect, false).fault).toMatch(/^statement 2 .* Remove it/),
  );

  it('refuses a script of comments, and a copy that would wait for rows', () => {
    expect(readScript('-- nothing', 'sqlite', false).fault).toMatch(/no statement/);
    expect(readScript('copy a (n) from stdin', 'postgres', false).fault).toMatch(/write-db/);
  });
});
