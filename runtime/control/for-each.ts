import type { RunFailure } from '../../model/run-event.ts';
import type { AnyRow } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import type { Flow } from '../run/control.ts';
import { JobError, PassedOn } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';
import { valuesFor, type Assignment } from './evaluate.ts';
import { heldRows } from './held-rows.ts';

interface Loop<Row> {
  readonly node: string;
  readonly values: readonly Assignment<Row>[];
  readonly onError?: 'stop' | 'continue';
}

/** The body starts only when the subjob has ended, so it may change the files or tables that the rows came from. */
export function forEach<Row extends object>(subjob: Subjob, loop: Loop<Row>): { add(row: Row): void } {
  const { node, values } = loop;
  const columns = values.map(({ variable, type }) => ({ name: variable, type }));
  const { rows, add } = heldRows<AnyRow>(subjob, columns);
  subjob.control?.last((flow) =>
    iterate(flow, loop, rows.read<AnyRow>(columns), rows.count).finally(() => rows.close()),
  );
  return { add: (row) => add(valuesFor(node, values, row)) };
}

async function iterate(flow: Flow, { node, onError }: Loop<never>, rows: Iterable<AnyRow>, count: number) {
  let [number, failed] = [0, 0];
  let first: RunFailure | undefined;
  for (const row of rows) {
    const shown = Object.entries(row).map(([name, value]) => {
      if (value !== null) flow.context.assign(name, value);
      return `${name} = ${flow.context.definitionOf(name)?.secret ? '***' : showValue(value)}`;
    });
    const description = `pass ${++number} of ${node}${shown.length > 0 ? `, with ${shown.join(', ')}` : ''}`;
    const failure = await flow.runBody({ iteration: { number, description, variables: Object.keys(row) } });
    if (failure && (onError !== 'continue' || flow.onlySamples || !flow.mayGoOn())) throw new PassedOn(failure);
    if (failure) failed++;
    first ??= failure;
    if (flow.onlySamples) break;
  }
  if (first) throw new JobError(`${failed} of ${count} passes failed. The first: ${first.message}`, { node });
}
