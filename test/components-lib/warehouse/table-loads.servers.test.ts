import { describe } from 'vitest';
import { describeOnBoth } from '../../runtime/db/mysql/mysql-servers.ts';
import { POSTGRES_URL, postgresDatabase } from '../../runtime/db/test-database.ts';
import { tableLoads } from './table-loads.ts';

describeOnBoth('changes and dimensions', ({ freshPlain }) => tableLoads(freshPlain));
describe.skipIf(POSTGRES_URL === '')('PostgreSQL: changes and dimensions', () => tableLoads(postgresDatabase));
