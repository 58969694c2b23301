// The code that fills a map's outputs.

import { lines, object } from '../../code.ts';
import type { MapBody } from './map-body.ts';
import type { MapOutput } from './map-settings.ts';

/** How an output's rows leave the function. */
export interface Delivery {
  readonly declare?: string;
  put(row: string): string;
  /** Runs once the main row has gone through without a row error. */
  readonly release?: string;
}

export interface Outlet {
  readonly output: MapOutput;
  readonly at: number;
  /** Undefined if the output has no link. */
  readonly delivery?: Delivery;
}

/** Rows leave `at-once`, or are held until the main row is through: the `one` row, or the rows of `many` passes. */
export type Holding = 'at-once' | 'one' | 'many';

export function deliveryTo(body: MapBody, port: string, holding: Holding): Delivery | undefined {
  const { handler, type } = body.emitter.output(port);
  if (handler === undefined) return undefined;
  if (holding === 'at-once') return { put: (row) => `${handler}(${row});` };
  const held = body.local(`${port}${holding === 'one' ? 'Row' : 'Rows'}`);
  return holding === 'one'
    ? {
        declare: `let ${held}: ${type} | undefined;`,
        put: (row) => `${held} = ${row};`,
        release: `if (${held} !== undefined) ${handler}(${held});`,
      }
    : {
        declare: `const ${held}: ${type}[] = [];`,
        put: (row) => `${held}.push(${row});`,
        release: `${body.emitter.use('spread')}(subjob, ${held}, ${handler});`,
      };
}

/** Computes one output's row and delivers it, if its filter passes. `mark` runs when it does. */
export function fillOutlet(body: MapBody, { output, at, delivery }: Outlet, mark?: string): string | undefined {
  if (delivery === undefined && mark === undefined) return undefined;
  const filter = ['outputs', at, 'filter'];
  const announceFilter =
    output.filter === undefined ? undefined : body.announce(`the filter of ${output.name}`, filter);
  const statements = lines(mark, delivery && deliverRow(body, output, at, delivery));
  return output.filter === undefined
    ? statements
    : lines(announceFilter, `if (${body.code(filter)}) { ${statements} }`);
}

function deliverRow(body: MapBody, output: MapOutput, at: number, delivery: Delivery): string {
  const computed: (string | undefined)[] = [];
  const members = output.columns.map(({ name }, index): [string, string] => {
    const path = ['outputs', at, 'columns', index, 'value'];
    if (body.isPlain(path)) return [name, body.code(path)];
    const value = output.filter === undefined ? body.local(name) : body.inBlock(name);
    computed.push(body.announce(`${output.name}.${name}`, path), `const ${value} = ${body.code(path)};`);
    return [name, value];
  });
  return lines(...computed, delivery.put(object(members)));
}

/** The ordinary outputs, then those that catch what none of them took. */
export function fillJoinedOutlets(body: MapBody, outlets: readonly Outlet[]): string {
  const ordinary = outlets.filter(({ output }) => output.catches === undefined);
  const rest = outlets.filter(({ output, delivery }) => output.catches === 'filtered' && delivery);
  if (rest.length === 0) return lines(...ordinary.map((outlet) => fillOutlet(body, outlet)));
  const taken = body.local('taken');
  return lines(
    `let ${taken} = false;`,
    ...ordinary.map((outlet) => fillOutlet(body, outlet, `${taken} = true;`)),
    `if (!${taken}) { ${lines(...rest.map((outlet) => fillOutlet(body, outlet)))} }`,
  );
}
