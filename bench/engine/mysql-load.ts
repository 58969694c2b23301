// A load into a throwaway MySQL server, against that server's own LOAD DATA. CPU time and memory are the client's.

import path from 'node:path';
import { createConnection, type Connection, type RowDataPacket } from 'mysql2/promise';
import { startMysqlServer } from '../../scripts/mysql-server.ts';
import { builtJob, builtPeer } from './programs.ts';
import { race } from './race.ts';
import { ratioFinding } from './report.ts';
import { courseOf, type Outcome, type Setup, type Workload } from './setup.ts';

/** A server short of memory or log would be so slow that any client kept up with it. */
export const SERVER_FLAGS = ['--secure-file-priv=', '--innodb-buffer-pool-size=2G', '--innodb-redo-log-capacity=2G'];

const CREATE_TABLE = `create table bench.orders (id bigint primary key, customer_id bigint not null, day date not null,
  status varchar(12) not null, product varchar(20) not null, quantity bigint not null, price decimal(10,2) not null,
  note varchar(200)) character set utf8mb4`;

export const mysqlLoad: Workload = async (setup) => {
  const server = await startMysqlServer(...SERVER_FLAGS);
  try {
    const connection = await createConnection(server.url);
    return await raceLoads(setup, server.url, connection).finally(() => connection.end());
  } finally {
    await server.stop();
  }
};

async function raceLoads(setup: Setup, url: string, connection: Connection): Promise<Outcome> {
  const course = await courseOf(setup, ['orders-sorted']);
  const [[about]] = await connection.query<RowDataPacket[]>('select version() as version');
  await connection.query('create database bench');
  const contenders = [
    { name: 'Millrace', args: [builtJob('mysql'), '--base', '.', '--set', `port=${new URL(url).port}`] },
    {
      name: `\`LOAD DATA\` in MySQL ${String(about?.version)}`,
      args: [builtPeer('load-data'), `${url}/bench`, path.join(course.folder, 'orders-sorted.csv')],
    },
  ];
  const results = await race(contenders, {
    ...course,
    beforeRun: () => connection.query(CREATE_TABLE),
    async afterRun() {
      await connection.query('select * from bench.orders order by id into outfile ?', [course.output]);
      await connection.query('drop table bench.orders');
    },
  });
  return { results, findings: [ratioFinding('mysql', results, 1.25)] };
}
