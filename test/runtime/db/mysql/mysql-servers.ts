import { describe } from 'vitest';

import { MARIADB_URL, MYSQL_URL, mysqlDatabase, type TestDatabase } from '../test-database.ts';

export interface MysqlFlavour {
  readonly isMariadb: boolean;
  readonly fresh: () => Promise<TestDatabase>;
  /** Without TLS, whose handshakes are much of the time of a small test. */
  readonly freshPlain: () => Promise<TestDatabase>;
}

/** Declares a suite for MySQL and one for MariaDB. Each is skipped without its server. */
export function describeOnBoth(subject: string, declare: (flavour: MysqlFlavour) => void): void {
  for (const [name, url] of Object.entries({ MySQL: MYSQL_URL, MariaDB: MARIADB_URL })) {
    const fresh = () => mysqlDatabase(url);
    const freshPlain = () => fresh().then((db) => Object.assign(db, { url: `${db.url}?ssl-mode=disabled` }));
    describe.skipIf(url === '')(`${name}: ${subject}`, () =>
      declare({ isMariadb: name === 'MariaDB', fresh, freshPlain }),
    );
  }
}

export const changedUrl = (url: string, parts: Partial<URL>) => Object.assign(new URL(url), parts).href;

/** The server's ids of the connections that readers and writers have to the test's database. */
export async function otherConnections(db: TestDatabase, condition = 'true'): Promise<string[]> {
  const others = `db = database() and id <> connection_id() and ${condition}`;
  return (await db.sql(`select id from information_schema.processlist where ${others}`)).flat();
}

export async function killConnections(db: TestDatabase): Promise<void> {
  for (const id of await otherConnections(db)) await db.sql(`kill ${id}`).catch(() => undefined);
}
