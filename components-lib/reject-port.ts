// A reject port that gives the row as it came, and after it some texts that say why.

import { derived, namesOf } from '../model/column-types.ts';
import type { Column } from '../model/values/column.ts';
import { object } from './code.ts';
import type { Emitter } from './emitter.ts';

/** Each of the `reasons` is a parameter of the handler, and a column. One whose name is taken gets the node's before it. */
export function rejectPort(node: string, columns: readonly Column[], reasons: readonly string[] = ['error']) {
  const free = (name: string): string => (namesOf(columns).includes(name) ? free(`${node}_${name}`) : name);
  return {
    columns: [...columns, ...reasons.map((reason) => derived(free(reason), 'string'))],
    /** Undefined if the port has no link. */
    handler(emitter: Emitter): string | undefined {
      const { handler } = emitter.output('reject');
      const added = object(reasons.map((reason) => [free(reason), reason])).slice(1);
      return handler && `(row, ${reasons.join(', ')}) => ${handler}({ ...row, ${added})`;
    },
  };
}
