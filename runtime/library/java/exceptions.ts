import { RowError } from '../../../model/values/row-error.ts';

/** With the name by which imported code catches it. */
export function exception(name: 'NumberFormatException' | 'ParseException', message: string): RowError {
  return Object.assign(new RowError(message), { name });
}
