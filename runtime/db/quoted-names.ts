import { replaceQuotedVariables, type SqlDialect } from '../../model/values/sql-parameters.ts';
import { formatValue } from '../../model/values/text-form.ts';
import { DatabaseError } from './database-error.ts';
import type { Query } from './driver.ts';

/** Puts the text of each `${variable}` into the quoted name that holds it. It cannot end that name. */
export function withNames(sql: string, dialect: SqlDialect, parameters: Query['parameters']): string {
  return replaceQuotedVariables(sql, dialect, (name, quote) => {
    const { type, value = null } = parameters.get(name) ?? {};
    if (type === undefined || value === null) throw new DatabaseError(`\${${name}} has no value to make a name of`);
    return formatValue(value, type).replaceAll(quote, quote + quote);
  });
}
