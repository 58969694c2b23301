import { describe, expect, it } from 'vitest';
import { readItem } from '../../../../codegen/talend/item/read-item.ts';
import { sqliteDatabase } from '../../../runtime/db/test-database.ts';
import { checkOf } from '../../../support/run-job.ts';
import { imported, todosOf } from '../import-job.ts';
import { connect, context, fileNode, item, node, schema, trigger } from '../item.ts';
import { placed } from '../project/sample-project.ts';
import { talendOn, vendorNode } from './parts.ts';

const USES = { USE_EXISTING_CONNECTION: true, CONNECTION: 'tDBConnection_1' };

function parts(vendor = 'SQLite', place = { DBNAME: '"shop.db"' }) {
  return {
    open: (settings = {}) => [
      node('tPrejob_1'),
      vendorNode(vendor, 'tDBConnection_1', { ...place, ...settings }),
      trigger('tPrejob_1', 'tDBConnection_1', 'COMPONENT_OK'),
    ],
    write: (number, sql = 'delete from t') =>
      vendorNode(vendor, `tDBRow_${number}`, { ...USES, QUERY: `"${sql}"`, DIE_ON_ERROR: true }),
    ending: (name, CLOSE = false) => vendorNode(vendor, name, { CONNECTION: 'tDBConnection_1', CLOSE }),
    afterJob: (name) => [node('tPostjob_1'), trigger('tPostjob_1', name, 'COMPONENT_OK')],
  };
}

/** The triggers of a job that the checker has nothing against, or its nodes if it has none. */
function drawn(...given) {
  const { job } = imported(item(...given.flat(2)));
  expect(checkOf(job).outline.diagnostics.filter(({ severity }) => severity !== 'hint')).toEqual([]);
  return job.triggers?.map(({ from, on, to }) => `${from} ${on} ${to}`).sort() ?? Object.keys(job.nodes);
}

describe('Talend’s commits', () => {
  const { open, write, ending, afterJob } = parts();
  const both = [write(1), write(2), trigger('tDBRow_1', 'tDBRow_2')];
  const [commit, rollback, close] = ['tDBCommit_1', 'tDBRollback_1', 'tDBClose_1'].map((name) => ending(name));
  const IN_ONE = ['tDBRow_1 ok tDBRow_2', 'tDBTransaction_1 body tDBRow_1'];

  it('leaves one subjob to commit by itself', () => {
    const ends = [
      commit,
      rollback,
      close,
      trigger('tDBRow_1', 'tDBCommit_1'),
      trigger('tDBRow_1', 'tDBRollback_1', 'SUBJOB_ERROR'),
    ];
    expect(drawn(open(), write(1), ends, afterJob('tDBClose_1'))).toEqual(['tDBRow_1']);
    expect(drawn(open(), write(1), ending('tDBCommit_1', true), connect('tDBRow_1', 'tDBCommit_1', 'row1'))).toEqual([
      'tDBRow_1',
    ]);
  });

  it('needs no transaction where Talend also commits after a failure', () => {
    expect(drawn(open({ AUTO_COMMIT: true }), both)).toEqual(['tDBRow_1 ok tDBRow_2']);
    expect(drawn(open(), both, commit, afterJob('tDBCommit_1'))).toEqual(['tDBRow_1 ok tDBRow_2']);
  });

  it('puts what one commit takes into a transaction, and what follows after it', () => {
    const later = [
      commit,
      trigger('tDBRow_2', 'tDBCommit_1', 'COMPONENT_OK'),
      node('tWarn_1', { MESSAGE: '"done"' }),
      trigger('tDBRow_2', 'tWarn_1'),
    ];
    expect(drawn(open(), both, later)).toEqual([...IN_ONE, 'tDBTransaction_1 ok tWarn_1']);
  });

  it('makes the main part one transaction if an error rolls back before the commit after the job', () => {
    const onError = ['tDBRow_1', 'tDBRow_2'].map((from) => trigger(from, 'tDBRollback_1', 'SUBJOB_ERROR'));
    expect(drawn(open(), both, rollback, onError, commit, afterJob('tDBCommit_1'))).toEqual(IN_ONE);
  });

  it('takes in what a tPrejob writes', () => {
    const early = trigger('tDBConnection_1', 'tDBRow_1', 'COMPONENT_OK');
    expect(drawn(write(2), commit, trigger('tDBRow_2', 'tDBCommit_1'), open(), write(1), early)).toEqual([
      'tDBTransaction_1 body tDBRow_1',
      'tDBTransaction_1 body tDBRow_2',
    ]);
  });

  it('draws a transaction by its body, wherever the commit stood', () => {
    const far = [placed(commit, 900, 0), trigger('tDBRow_2', 'tDBCommit_1')];
    const { layout } = imported(item(...open(), ...both, ...far)).job;
    expect(layout.tDBTransaction_1[0]).toBeLessThanOrEqual(layout.tDBRow_1[0]);
  });

  it('keeps a condition that only some of the work depends on', () => {
    const onlyIf = trigger('tWarn_1', 'tDBRow_1', 'RUN_IF', { settings: { CONDITION: 'context.n > 1' } });
    const start = [context({ n: ['Integer', 1] }), node('tWarn_1', { MESSAGE: '"start"' }), onlyIf];
    expect(
      drawn(
        open(),
        start,
        write(1),
        write(2),
        trigger('tWarn_1', 'tDBRow_2'),
        commit,
        trigger('tDBRow_2', 'tDBCommit_1'),
      ),
    ).toEqual(['tDBTransaction_1 body tWarn_1', 'tWarn_1 if tDBRow_1', 'tWarn_1 ok tDBRow_2']);
  });

  it('starts anew where MySQL commits by itself', () => {
    const mysql = parts('Mysql', { HOST: '"db"', DBNAME: 'context.name', USER: '"etl"' });
    const work = [
      mysql.write(3, 'truncate t'),
      mysql.write(1),
      mysql.write(2),
      trigger('tDBRow_3', 'tDBRow_1'),
      trigger('tDBRow_1', 'tDBRow_2'),
    ];
    expect(
      drawn(
        context({ name: 'shop' }),
        mysql.open(),
        work,
        mysql.ending('tDBCommit_1'),
        trigger('tDBRow_2', 'tDBCommit_1'),
      ),
    ).toEqual([...IN_ONE, 'tDBRow_3 ok tDBTransaction_1'].sort());
  });

  it('takes in a whole loop, and knows a rollback behind a tLogCatcher', () => {
    const loop = [
      node('tLoop_1', { FORLOOP: true, FROM: '1', TO: '3', STEP: '1' }),
      trigger('tLoop_1', 'tDBRow_1', 'ITERATE'),
    ];
    const catcher = [
      node('tLogCatcher_1', {}, schema(['message'])),
      rollback,
      trigger('tLogCatcher_1', 'tDBRollback_1', 'COMPONENT_OK'),
    ];
    const inOne = expect.stringMatching(/^tDBTransaction_1 body tLoop_1/);
    expect(drawn(open(), loop, write(1), commit, trigger('tLoop_1', 'tDBCommit_1'))).toContainEqual(inOne);
    expect(drawn(open(), loop, write(1), catcher, commit, afterJob('tDBCommit_1'))).toContainEqual(inOne);
    expect(
      drawn(open(), loop, write(1), commit, trigger('tDBRow_1', 'tDBCommit_1', 'COMPONENT_OK')),
    ).not.toContainEqual(inOne);
  });

  it('has a handler that serves later subjobs too follow the transaction', () => {
    const handler = [
      node('tDie_1', { MESSAGE: '"failed"' }),
      ...['tDBRow_1', 'tWarn_1'].map((from) => trigger(from, 'tDie_1', 'SUBJOB_ERROR')),
    ];
    const later = [
      commit,
      trigger('tDBRow_2', 'tDBCommit_1'),
      node('tWarn_1', { MESSAGE: '"done"' }),
      trigger('tDBCommit_1', 'tWarn_1'),
    ];
    expect(drawn(open(), both, later, handler)).toEqual(
      expect.arrayContaining([...IN_ONE, 'tDBTransaction_1 ok tWarn_1']),
    );
  });

  it('leaves a loop alone in whose passes MySQL commits', () => {
    const mysql = parts('Mysql', { HOST: '"db"', DBNAME: 'context.name', USER: '"etl"' });
    const loop = [
      node('tLoop_1', { FORLOOP: true, FROM: '1', TO: '3', STEP: '1' }),
      trigger('tLoop_1', 'tDBRow_1', 'ITERATE'),
    ];
    const pass = [mysql.write(1, 'truncate t'), mysql.write(2), trigger('tDBRow_1', 'tDBRow_2', 'COMPONENT_OK')];
    const end = [mysql.ending('tDBCommit_1'), trigger('tLoop_1', 'tDBCommit_1')];
    expect(drawn(context({ name: 'shop' }), mysql.open(), loop, pass, end).join()).not.toContain('Transaction');
  });

  it('takes in a child that leaves the commit to its caller', () => {
    const shared = open({ USE_SHARED_CONNECTION: true, SHARED_CONNECTION_NAME: '"dw"' });
    const child = item(...shared, ...both);
    expect(imported(child).remarks.map(({ kind }) => kind)).toEqual(['note']);
    const project = { child: () => ({ path: 'child.job.json', job: readItem(child, 'child') }) };
    const call = node('tRunJob_1', { PROCESS: 'child' });
    const { job } = imported(item(...shared, call, commit, trigger('tRunJob_1', 'tDBCommit_1')), project);
    expect(job.triggers).toEqual([{ from: 'tDBTransaction_1', on: 'body', to: 'tRunJob_1' }]);
  });

  it('refuses where rows may go uncommitted', () => {
    const onlyIf = trigger('tDBRow_1', 'tDBCommit_1', 'RUN_IF', { settings: { CONDITION: 'context.n > 1' } });
    const refused = (reason) => [expect.stringMatching(reason)];
    expect(todosOf(open(), write(1))).toEqual(refused(/No commit is sure to follow `tDBRow_1`/));
    expect(todosOf(context({ n: ['Integer', 1] }), open(), write(1), commit, onlyIf)).toEqual(
      refused(/No commit is sure/),
    );
    expect(
      todosOf(open(), write(1), rollback, trigger('tDBRow_1', 'tDBRollback_1'), commit, afterJob('tDBCommit_1')),
    ).toEqual(refused(/may drop/));
  });

  it('refuses a commit on a flow that misses rows, and a reader that must not see them', () => {
    const { load, dbNode } = talendOn({ url: 'sqlite:shop.db', folder: '.' });
    const onFlow = connect('tDBOutput_1', 'tDBCommit_1', 'written');
    expect(todosOf(open(), load(1, ['1;a'], USES), commit, onFlow)).toEqual([]);
    expect(todosOf(open(), load(1, ['1;a'], { ...USES, USE_BATCH_SIZE: true }), commit, onFlow).join()).toMatch(
      /No commit is sure/,
    );
    expect(todosOf(open(), load(1, ['1;a'], USES), ending('tDBCommit_1', true), onFlow).join()).toMatch(
      /at its first row/,
    );
    const peek = [
      dbNode('tDBInput_1', { QUERY: '"select name from items"' }, schema(['name'])),
      fileNode('tFileOutputDelimited_1', ['name'], 'out.csv'),
      connect('tDBInput_1', 'tFileOutputDelimited_1', 'seen'),
    ];
    expect(todosOf(open(), load(1, ['1;a'], USES), peek, commit, afterJob('tDBCommit_1')).join()).toMatch(
      /does not see/,
    );
  });

  it('keeps what was committed, and nothing of a transaction that fails', async () => {
    const db = await sqliteDatabase();
    await db.run('create table items (id int primary key, name text)');
    const { dbNode, load, run } = talendOn(db);
    const steps = [
      'tDBConnection_1',
      'tFixedFlowInput_1',
      'tFixedFlowInput_2',
      'tDBCommit_1',
      'tFixedFlowInput_3',
      'tFixedFlowInput_4',
      'tDBCommit_2',
    ];
    const { exit, stderr } = await run([
      dbNode('tDBConnection_1'),
      ['1;a', '2;b', '3;c', '1;again'].map((line, at) => load(at + 1, [line], USES)),
      [commit, ending('tDBCommit_2'), rollback, trigger('tFixedFlowInput_4', 'tDBRollback_1', 'SUBJOB_ERROR')],
      steps.slice(1).map((to, at) => trigger(steps[at], to)),
    ]);
    expect([exit, stderr]).toEqual([1, expect.stringContaining('UNIQUE')]);
    expect((await db.sql('select id from items order by id')).flat()).toEqual(['1', '2']);
  });
});
