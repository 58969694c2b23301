// A map's code: it loads the lookups, then takes each main row through lookups, variables and outputs.

import { namesOf } from '../../../model/column-types.ts';
import { call, lines, literal, settingsObject } from '../../code.ts';
import type { Emitter, NodeCode } from '../../emitter.ts';
import { columnsRead, type ExpressionAt } from '../../expression.ts';
import { mapBody, type MapBody } from './map-body.ts';
import type { LinkedLookup, LinkedMap } from './map-expressions.ts';
import { fillJoinedOutlets, fillOutlet, outletOf, type Holding, type Outlet } from './map-outputs-code.ts';

interface Table extends LinkedLookup {
  /** The identifier of the loaded lookup. */
  readonly table: string;
  readonly at: number;
}

export function emitMap(emitter: Emitter, map: LinkedMap, expressionAt: ExpressionAt): NodeCode {
  const tables = map.lookups.map((lookup, at): Table => ({
    ...lookup,
    at,
    table: emitter.name(`${lookup.link}Lookup`),
  }));
  const loads = tables.map(({ link, table }): [string, string] => [link, `${table}.add(${emitter.input(link).row});`]);
  const lookedUp = tables.map(
    ({ link, keys, asOf }) =>
      `${link} by ${keys.map(({ column }) => column).join(', ') || 'no key'}${asOf ? ` as of ${asOf.value}` : ''}`,
  );
  const body = mapBody(emitter, map, expressionAt);
  const onMainRow = takeMainRow(body, tables);
  return {
    comment: tables.length > 0 ? `look up ${lookedUp.join(', and ')}` : `map ${map.main.name}`,
    setup: lines(...tables.map((table) => declareTable(body, table))),
    onRow: Object.fromEntries([...loads, [map.main.name, onMainRow]]),
    onEnd: Object.fromEntries(tables.map(({ link, table }) => [link, `await ${table}.finish(stage);`])),
  };
}

function declareTable({ emitter, written }: MapBody, lookup: Table): string {
  const {
    link,
    table,
    keys,
    match,
    input: { columns },
  } = lookup;
  const asOf = lookup.asOf && { ...lookup.asOf, value: undefined };
  const reads = columnsRead(written, link, namesOf(columns));
  const input = emitter.input(link);
  const own = settingsObject(
    { node: emitter.node, columns: input.columns() },
    { link, keys: keys.map(({ column }) => column), asOf, match, reads, shared: input.isShared || undefined },
  );
  const types = [input.type, ...(reads ? [reads.map(literal).join(' | ') || 'never'] : [])];
  return `const ${table} = ${emitter.use('lookupTable')}<${types.join(', ')}>(subjob, ${own});`;
}

/**
 * Rows leave at once where they can. They are held when a row error must keep the main row from every output, and
 * when one main row makes several, which need positions of their own.
 */
function takeMainRow(body: MapBody, tables: readonly Table[]): string {
  const { emitter, map } = body;
  const catchesErrors = map.outputs.some(({ name, catches }) => catches === 'errors' && emitter.output(name).handler);
  const multiplies = tables.some(({ match }) => match === 'all');
  const holds = catchesErrors || multiplies;
  const outlets = map.outputs.map((output, at) => {
    const perPass: Holding = multiplies && output.catches !== 'unmatched' ? 'many' : 'one';
    return outletOf(body, output, at, holds && output.catches !== 'errors' ? perPass : 'at-once');
  });
  const catching = (kind: string) => outlets.filter(({ output }) => output.catches === kind);

  const write = () => passThrough(body, tables, outlets, catching('unmatched'), holds);
  const statements = body.guarded(
    write,
    catchesErrors ? (thrown) => catchErrors(body, thrown, catching('errors')) : undefined,
  );
  return lines(
    ...outlets.map(({ delivery }) => delivery?.declare),
    body.declareStep(),
    statements,
    ...outlets.map(({ delivery }) => delivery?.release),
  );
}

function catchErrors(body: MapBody, thrown: string, outlets: readonly Outlet[]): string {
  const error = body.local('error');
  body.scope.set('error', error);
  return lines(
    `const ${error} = ${body.emitter.use('rejectRow')}(subjob, ${body.step}, ${thrown});`,
    body.guarded(() => lines(...outlets.map((outlet) => fillOutlet(body, outlet)))),
    'return;',
  );
}

/** The remaining lookups from the top, each wrapped around the rest, and innermost the variables and outputs. */
function passThrough(
  body: MapBody,
  [lookup, ...later]: readonly Table[],
  outlets: readonly Outlet[],
  unmatched: readonly Outlet[],
  holds: boolean,
): string {
  if (lookup === undefined) return lines(...computeVariables(body), fillJoinedOutlets(body, outlets));

  const { table, link, join, match } = lookup;
  const { row } = body.emitter.input(link);
  const paths = lookup.keys.map((_key, index) => ['lookups', lookup.at, 'keys', index, 'value']);
  if (lookup.asOf) paths.push(['lookups', lookup.at, 'asOf', 'value']);
  const announce = body.announce(`the key of ${link}`, ...paths);
  const method = `${match === 'all' ? 'findAll' : 'find'}${join === 'left' ? 'OrNulls' : ''}`;
  const found = call(`${table}.${method}`, ...paths.map((path) => body.code(path)));
  const onMiss = join === 'inner' ? lines(...unmatched.map((outlet) => fillOutlet(body, outlet))) : '';
  const rest = passThrough(body, later, outlets, unmatched, holds);

  if (match === 'all') {
    if (onMiss === '') return lines(announce, `for (const ${row} of ${found}) { ${rest} }`);
    const matches = body.local(`${link}Matches`);
    const loop = `for (const ${row} of ${matches}) { ${rest} }`;
    return lines(announce, `const ${matches} = ${found};`, `if (${matches}.length === 0) { ${onMiss} }`, loop);
  }
  const find = lines(announce, `const ${row} = ${found};`);
  if (join === 'left') return lines(find, rest);
  if (!holds) return lines(find, `if (${row} === undefined) ${onMiss ? `{ ${onMiss} return; }` : 'return;'}`, rest);
  return lines(find, `if (${row} !== undefined) { ${rest} }`, onMiss !== '' && `else { ${onMiss} }`);
}

function computeVariables(body: MapBody): (string | undefined)[] {
  return body.map.vars.flatMap(({ name }, at) => {
    const path = ['vars', at, 'value'];
    const value = body.code(path);
    const variable = body.local(name);
    body.scope.set(`vars.${name}`, variable);
    return [body.announce(`vars.${name}`, path), `const ${variable} = ${value};`];
  });
}
