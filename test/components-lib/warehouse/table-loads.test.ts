import { describe } from 'vitest';
import { sqliteDatabase } from '../../runtime/db/test-database.ts';
import { tableLoads } from './table-loads.ts';

describe('SQLite', () => tableLoads(sqliteDatabase));
