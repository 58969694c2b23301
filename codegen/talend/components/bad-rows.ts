// Where Talend does not die of a bad row, it prints why, and goes on.

import { member } from '../../../components-lib/code.ts';
import type { Pipe, Tail } from '../step.ts';

/** The output of a map that takes the rows with an error. */
export const BAD_OUTPUT = {
  name: 'bad',
  catches: 'errors',
  columns: [{ name: 'error', type: 'string', value: 'error' }],
};

export function warnOf(rows: Pipe, role: string, column = 'error'): void {
  rows.into({ component: 'warn', message: member('row', column) }, role);
}

/** The column in which a node tells why it rejected a row that has these columns. */
export function reasonColumn({ node }: Tail, columns: readonly string[]): string {
  let reason = 'error';
  while (columns.includes(reason)) reason = `${node}_${reason}`;
  return reason;
}
