import { describe } from 'vitest';

import { readingBehaviours } from './reading.ts';
import { MYSQL_URL, mysqlDatabase } from './test-database.ts';
import { writingBehaviours } from './writing.ts';

describe.skipIf(MYSQL_URL === '')('MySQL', () => {
  readingBehaviours(mysqlDatabase);
  writingBehaviours(mysqlDatabase);
});
