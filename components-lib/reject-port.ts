// A reject port that gives the row as it came, and after it some texts that say why.

import { derived, namesOf } from '../model/column-types.ts';
import type { Column } from '../model/values/column.ts';
import { object } from './code.ts';
import type { Surroundings } from './component.ts';
import type { Emitter } from './emitter.ts';

/** Rows that come from a reject port have an `error` of their own, so a name that is taken gets the node's before it. */
export function reasonName(node: string, columns: readonly Column[], wanted: string): string {
  return namesOf(columns).includes(wanted) ? reasonName(node, columns, `${node}_${wanted}`) : wanted;
}

/** For the rows of the input `port`. Each of the `reasons` is a parameter of the handler, and a column. */
export function rejectPort(surroundings: Surroundings, { port = 'in', reasons = ['error'] } = {}) {
  const { columns } = surroundings.input(port);
  const added = reasons.map((reason) => [reasonName(surroundings.node, columns, reason), reason] as const);
  return {
    columns: [...columns, ...added.map(([name]) => derived(name, 'string'))],
    /** Undefined if the port has no link. */
    handler(emitter: Emitter): string | undefined {
      const { handler } = emitter.output('reject');
      return handler && `(row, ${reasons.join(', ')}) => ${handler}({ ...row, ${object(added).slice(1)})`;
    },
  };
}
