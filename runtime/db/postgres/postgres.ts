import type { Driver } from '../driver.ts';
import { parseAddress } from './address.ts';
import { PostgresConnection } from './connection.ts';
import { openReading, readQuery } from './read-query.ts';

export const postgres: Driver = {
  scheme: 'postgres',
  locate(url, resolvePath, stop, passwordVariable) {
    const address = { ...parseAddress(url, resolvePath), passwordVariable };
    return {
      identity: `postgres:${JSON.stringify([address.user, address.place, address.schema, address.options])}`,
      name: `PostgreSQL at ${address.place}`,
      dialect: 'postgres',
      read: (query) => readQuery(address, query),
      openReading: () => openReading(address),
      connect: ({ spansSubjobs = false }) => PostgresConnection.open(address, spansSubjobs, stop),
    };
  },
};
