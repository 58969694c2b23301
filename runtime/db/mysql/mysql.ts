import type { Driver } from '../driver.ts';
import { parseAddress } from './address.ts';
import { MysqlConnection } from './connection.ts';
import { openReading, readQuery } from './read-query.ts';

export const mysql: Driver = {
  scheme: 'mysql',
  locate(url, resolvePath, stop, passwordVariable) {
    const address = { ...parseAddress(url, resolvePath), passwordVariable };
    return {
      identity: `mysql:${JSON.stringify([address.user, address.place])}`,
      name: `${address.product} at ${address.place}`,
      dialect: 'mysql',
      read: (query) => readQuery(address, query),
      openReading: () => openReading(address),
      connect: ({ spansSubjobs = false }) => MysqlConnection.open(address, spansSubjobs, stop),
    };
  },
};
