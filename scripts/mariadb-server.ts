// Starts a throwaway MariaDB server for tests: on loopback, on a free port, with its data in a temporary folder.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

import { findProgram } from './find-program.ts';
import { startFlavour } from './mysql-family.ts';
import type { Server } from './server-process.ts';

export async function startMariadbServer(...flags: string[]): Promise<Server> {
  const program = findProgram('mariadbd', ['/usr/sbin']);
  const installer = findProgram('mariadb-install-db');
  if (program === undefined || installer === undefined) {
    throw new Error(
      'These tests need MariaDB, with mariadbd and mariadb-install-db on PATH. ' +
        'Debian has them in mariadb-server-core and mariadb-client-core.',
    );
  }
  return startFlavour({
    name: 'MariaDB',
    program,
    flags: ['--innodb-log-file-size=32M', '--debug-no-sync', ...flags],
    initialize: (all) =>
      promisify(execFile)(installer, [...all, '--auth-root-authentication-method=normal', '--skip-test-db']),
  });
}
