// Starts a throwaway MySQL server for tests: on loopback, on a free port, with its data in a temporary folder.

import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';

import { findOrInstall, findProgram } from './find-program.ts';
import { startFlavour } from './mysql-family.ts';
import type { Server } from './server-process.ts';

export async function startMysqlServer(...flags: string[]): Promise<Server> {
  const program = findOrInstall({ spec: 'mysql-server=8.4', cache: 'mysql' }, (bin) =>
    findProgram('mysqld', [bin], isMysql),
  );
  if (program === undefined) {
    throw new Error(
      'These tests need MySQL 8. Put its mysqld on PATH, or install micromamba so that it can be fetched.',
    );
  }
  return startFlavour({
    name: 'MySQL',
    program,
    flags: ['--mysqlx=OFF', '--auto-generate-certs=OFF', '--innodb-redo-log-capacity=32M', ...flags],
    initialize: (all) => promisify(execFile)(program, [...all, '--initialize-insecure']),
  });
}

/** MariaDB installs a link named `mysqld` too. */
function isMysql(program: string): boolean {
  const { status, stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  return status === 0 && !stdout.includes('MariaDB');
}
