// What starting MySQL and starting MariaDB have in common.

import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';

import { makeCertificates } from './server-certificates.ts';
import { freePort, HOST, startServer, type Server } from './server-process.ts';

/** Tests throw their data away, so nothing needs to survive a crash of the server. */
const FAST = [
  '--skip-log-bin',
  '--innodb-flush-log-at-trx-commit=0',
  '--innodb-doublewrite=0',
  '--innodb-flush-method=nosync',
  '--innodb-stats-persistent=0',
  '--performance-schema=OFF',
];

export interface Flavour {
  readonly name: string;
  readonly program: string;
  /** For creating the data folder and for running alike. */
  readonly flags: readonly string[];
  initialize(flags: readonly string[]): Promise<unknown>;
}

export function startFlavour(flavour: Flavour): Promise<Server> {
  return startServer(flavour.name, async ({ folder, log }) => {
    const common = ['--no-defaults', `--datadir=${join(folder, 'data')}`, `--log-error=${log}`, ...FAST];
    // A server that starts deletes the temporary tables that it finds, so servers must not share a folder for them.
    common.push(`--tmpdir=${folder}`);
    if (process.getuid?.() === 0) common.push('--user=root');
    await Promise.all([flavour.initialize([...common, ...flavour.flags]), makeCertificates(folder)]);

    const port = await freePort();
    const url = `mysql://root@${HOST}:${port}`;
    const files = { socket: 'socket', 'ssl-ca': 'ca.pem', 'ssl-cert': 'server-cert.pem', 'ssl-key': 'server-key.pem' };
    const paths = Object.entries(files).map(([flag, file]) => `--${flag}=${join(folder, file)}`);
    return {
      program: flavour.program,
      args: [...common, ...paths, `--bind-address=${HOST}`, `--port=${port}`, '--local-infile=1', ...flavour.flags],
      url,
      probe: async () => (await createConnection(url)).end(),
    };
  });
}
