import type { Converter, Converters } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { tDBSCD } from './dimension.ts';
import { tDBInput } from './input.ts';
import { ROLES, VENDORS, type Role } from './kinds.ts';
import { tDBOutput } from './output.ts';
import { tDBRow } from './row.ts';
import { tDBConnection, tDBEnding } from './session.ts';

const BY_ROLE: Record<Role, Converter> = {
  Connection: tDBConnection,
  Input: tDBInput,
  Output: tDBOutput,
  Row: tDBRow,
  SCD: tDBSCD,
  Commit: tDBEnding,
  Rollback: tDBEnding,
  Close: tDBEnding,
};

/** By the word in a component's name. */
const OTHER_VENDORS = {
  ...{ Oracle: 'Oracle', AmazonOracle: 'Oracle', MSSql: 'SQL Server', AzureSynapse: 'Azure Synapse', DB2: 'Db2' },
  ...{ AS400: 'AS/400', Access: 'Access', Sybase: 'Sybase', Teradata: 'Teradata', Informix: 'Informix' },
  ...{ Firebird: 'Firebird', Ingres: 'Ingres', Netezza: 'Netezza', Vertica: 'Vertica', Greenplum: 'Greenplum' },
  ...{ Redshift: 'Redshift', Snowflake: 'Snowflake', SAPHana: 'SAP HANA', HSQLDb: 'HSQLDB', Hive: 'Hive' },
};

const refusing = (product: string) => () => {
  throw new Unconvertible(
    `It works on ${product}, and Millrace has drivers for PostgreSQL, MySQL, MariaDB and SQLite. Move the data to one of those, or to files.`,
  );
};

const forEachRole = (vendor: string, converterFor: (role: Role) => Converter) =>
  ROLES.map((role) => [`t${vendor}${role}`, converterFor(role)] as const);

export const DATABASE_CONVERTERS: Converters = Object.fromEntries([
  ...Object.keys(VENDORS).flatMap((vendor) => forEachRole(vendor, (role) => BY_ROLE[role])),
  ...Object.entries(OTHER_VENDORS).flatMap(([vendor, product]) => forEachRole(vendor, () => refusing(product))),
]);
