import type { Driver } from '../driver.ts';
import { parseAddress } from './address.ts';
import { MysqlConnection } from './connection.ts';
import { readQuery } from './read-query.ts';

export const mysql: Driver = {
  scheme: 'mysql',
  locate(url, resolvePath) {
    const address = parseAddress(url, resolvePath);
    return {
      identity: `mysql:${JSON.stringify([address.user, address.place])}`,
      read: (query) => readQuery(address, query),
      connect: () => MysqlConnection.open(address),
    };
  },
};
