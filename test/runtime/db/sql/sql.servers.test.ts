import { describe, expect, it } from 'vitest';

import { describeOnBoth } from '../mysql/mysql-servers.ts';
import { items, POSTGRES_URL, postgresDatabase } from '../test-database.ts';
import { lookupProperty } from './lookup-property.ts';
import { lookupBehaviours } from './lookups.ts';
import { scriptBehaviours } from './scripts.ts';
import { runScript, scriptForRows } from './sql-nodes.ts';

describeOnBoth('scripts and lookups', ({ freshPlain: open }) => {
  scriptBehaviours(open);
  lookupBehaviours(open);
  lookupProperty(open, 'mysql');

  it('creates procedures and triggers, with or without DELIMITER, and says what was committed at once', async () => {
    const db = await open();
    const { notes } = await runScript(
      db,
      String.raw`/*!40101 set @step = 1 */;
        create table if not exists a (n int, end varchar(9));
        create trigger fill before insert on a for each row if new.end is null then set new.end = 'it\'s;'; end if;
        create procedure count_to(most int) begin
          declare i int default 0;
          again:loop
            set i = i + if(i > 9, 2, @step);
            if (i > most) then leave again; end if;
            insert into a (n) values (case when i = 2 then 20 else i end);
          end loop again;
        end;
        DELIMITER $$
        create procedure twice() begin call count_to(1); call count_to(2); end$$
        DELIMITER ;
        call twice()`,
    );
    expect((await db.sql('select * from a order by n')).join(' ')).toBe("1,it's; 1,it's; 20,it's;");
    expect(notes[0]).toMatch(/^script: statement 2 at line 2 .* committed this statement at once/);
  });

  it('says that a definition which fails has committed what came before it', async () => {
    const db = await open();
    await db.write(items(1));
    const subjob = db.subjob();
    await expect(runScript(db, 'delete from items; create table items (n int)', {}, subjob)).rejects.toThrow(
      'statement 2',
    );
    expect([subjob.notes, await db.read()]).toEqual([[expect.stringContaining('may have committed')], []]);
  });

  it('refuses, before any row, a statement that would commit the rows of a writer', async () => {
    const db = await open();
    await db.write(items(1));
    for (const sql of ['truncate items', 'delete from items; /*!50000 create table b (n int) */']) {
      expect(() => scriptForRows(db, db.subjob(), sql)).toThrow('could make MySQL commit at once');
    }
  });
});

describe.skipIf(POSTGRES_URL === '')('PostgreSQL', () => {
  scriptBehaviours(postgresDatabase);
  lookupBehaviours(postgresDatabase);
  lookupProperty(postgresDatabase, 'postgres');

  it('creates functions and rules whose bodies have semicolons', async () => {
    const db = await postgresDatabase();
    await runScript(
      db,
      `create table a (n int[]); create table b (n int);
      create function f(x int) returns int language plpgsql as $f$ begin x := x + 1; return x; end $f$;
      create function g(x int) returns int begin atomic select 0; select case when x > 0 then f(x) end; end;
      create rule r as on insert to a do also (insert into b values (g(1)); insert into b values (g(2)));
      do $$ begin insert into a values ((array[1, 2])[1:1]); end $$`,
    );
    expect(await db.sql('select n from b order by n')).toEqual([['2'], ['3']]);
  });

  it('says so when a statement cannot run in a transaction, and undoes changes to the schema', async () => {
    const db = await postgresDatabase();
    await expect(runScript(db, 'create table a (n int); vacuum a')).rejects.toThrow(/statement 2 .* transaction/);
    expect(await db.tables()).toEqual([]);
  });
});
