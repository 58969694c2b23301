import type { Subjob } from '../run/subjob.ts';
import { valuesFor, type Assignment } from './evaluate.ts';

/** The last row counts. With no row, the variables stay as they are. */
export function variableSetter<Row extends object>(
  subjob: Subjob,
  { node, values }: { node: string; values: readonly Assignment<Row>[] },
): { add(row: Row): void; finish(): void } {
  let last: Row | undefined;
  return {
    add: (row) => void (last = row),
    finish() {
      const computed = last ? Object.entries(valuesFor(node, values, last)) : [];
      subjob.control?.afterwards(({ context }) => {
        for (const [name, value] of computed) context.assign(name, value);
      });
    },
  };
}
