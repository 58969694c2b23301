import { DatabaseError } from '../database-error.ts';
import type { Driver } from '../driver.ts';

export const mysql: Driver = {
  scheme: 'mysql',
  locate() {
    throw new DatabaseError('MySQL is not ready');
  },
};
