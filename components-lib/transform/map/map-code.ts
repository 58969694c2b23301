// A map's code: it loads the lookups, then takes each main row through lookups, variables and outputs.

import { namesOf } from '../../../model/column-types.ts';
import { call, lines, literal, settingsObject } from '../../code.ts';
import type { Emitter, NodeCode } from '../../emitter.ts';
import { columnsRead, type ExpressionAt } from '../../expression.ts';
import { mapBody, type MapBody } from './map-body.ts';
import type { LinkedLookup, LinkedMap } from './map-expressions.ts';
import { deliveryTo, fillJoinedOutlets, fillOutlet, type Holding, type Outlet } from './map-outputs-code.ts';
import type { MapOutput } from './map-settings.ts';
import { computeVariables, declarePrevious } from './map-variables-code.ts';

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
  const previous = declarePrevious(body);
  const onMainRow = takeMainRow(body, tables);
  return {
    comment: tables.length > 0 ? `look up ${lookedUp.join(', and ')}` : `map ${map.main.name}`,
    setup: lines(...tables.map((table) => declareTable(body, table)), previous),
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
    nullsMatch,
    ifFiltered,
    input: { columns },
  } = lookup;
  const asOf = lookup.asOf && { ...lookup.asOf, value: undefined };
  const reads = columnsRead(written, link, namesOf(columns));
  const input = emitter.input(link);
  const own = settingsObject(
    { node: emitter.node, columns: input.columns() },
    {
      link,
      keys: keys.map(({ column }) => column),
      asOf,
      match,
      nullsMatch,
      ifFiltered,
      reads,
      shared: input.isShared || undefined,
    },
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
  const isCaught = map.outputs.some(({ name, catches }) => catches === 'errors' && emitter.output(name).handler);
  const catchesErrors = isCaught || map.onError === 'drop';
  const multiplies = tables.some(({ match }) => match === 'all');
  const isShared = (port: string) => map.outputs.filter(({ name }) => name === port).length > 1;
  const holds = catchesErrors || multiplies || namesOf(map.outputs).some(isShared);
  function holdingOf({ name, catches }: MapOutput): Holding {
    if (!holds || catches === 'errors') return 'at-once';
    return isShared(name) || (multiplies && (catches !== 'unmatched' || map.keepUnmatched)) ? 'many' : 'one';
  }
  const ports = map.outputs.filter(({ name }, at) => namesOf(map.outputs).indexOf(name) === at);
  const deliveries = new Map(ports.map((port) => [port.name, deliveryTo(body, port.name, holdingOf(port))]));
  const outlets = map.outputs.map((output, at): Outlet => ({ output, at, delivery: deliveries.get(output.name) }));
  const errorOutlets = outlets.filter(({ output, delivery }) => output.catches === 'errors' && delivery);

  const statements = body.guarded(
    () => lines(filterMainRow(body), passThrough(body, tables, outlets, holds)),
    catchesErrors ? (thrown) => catchErrors(body, thrown, errorOutlets) : undefined,
  );
  return lines(
    ...[...deliveries.values()].map((delivery) => delivery?.declare),
    body.declareStep(),
    statements,
    ...[...deliveries.values()].map((delivery) => delivery?.release),
  );
}

function filterMainRow(body: MapBody): string | undefined {
  if (body.map.filter === undefined) return undefined;
  const announce = body.announce(`the filter of ${body.map.main.name}`, ['filter']);
  return lines(announce, `if (!(${body.code(['filter'])})) return;`);
}

function catchErrors(body: MapBody, thrown: string, outlets: readonly Outlet[]): string {
  const rejection = `${body.emitter.use('rejectRow')}(subjob, ${body.step}, ${thrown});`;
  if (outlets.length === 0) return lines(rejection, 'return;');
  const error = body.local('error');
  body.scope.set('error', error);
  return lines(
    `const ${error} = ${rejection}`,
    body.guarded(() => lines(...outlets.map((outlet) => fillOutlet(body, outlet)))),
    'return;',
  );
}

/** The remaining lookups from the top, each wrapped around the rest, and innermost the variables and outputs. */
function passThrough(body: MapBody, tables: readonly Table[], outlets: readonly Outlet[], holds: boolean): string {
  const [lookup, ...later] = tables;
  if (lookup === undefined) return lines(computeVariables(body), fillJoinedOutlets(body, outlets));

  const { table, link, join, match } = lookup;
  const { row } = body.emitter.input(link);
  const paths = lookup.keys.map((_key, index) => ['lookups', lookup.at, 'keys', index, 'value']);
  if (lookup.asOf) paths.push(['lookups', lookup.at, 'asOf', 'value']);
  const announce = body.announce(`the key of ${link}`, ...paths);
  const key = paths.map((path) => body.code(path));
  const onMiss = join === 'inner' ? takeMiss(body, tables, outlets) : '';
  const rest = passThrough(body, later, outlets, holds);
  const ifFound = lines(`if (${row} !== undefined) { ${rest} }`, onMiss !== '' && `else { ${onMiss} }`);

  if (lookup.filter !== undefined) {
    const passes = call(`${table}.findFiltered`, `[${key.join(', ')}]`, matchTest(body, lookup));
    if (join === 'inner') return lines(announce, `for (const ${row} of ${passes}) { ${ifFound} }`);
    const pass = body.local(`${link}Match`);
    return lines(
      announce,
      `for (const ${pass} of ${passes}) {`,
      `const ${row} = ${pass} ?? ${table}.nulls;`,
      rest,
      '}',
    );
  }
  const found = call(`${table}.${match === 'all' ? 'findAll' : 'find'}${join === 'left' ? 'OrNulls' : ''}`, ...key);
  if (match === 'all') {
    if (onMiss === '') return lines(announce, `for (const ${row} of ${found}) { ${rest} }`);
    const matches = body.local(`${link}Matches`);
    const loop = `for (const ${row} of ${matches}) { ${rest} }`;
    return lines(announce, `const ${matches} = ${found};`, `if (${matches}.length === 0) { ${onMiss} }`, loop);
  }
  const find = lines(announce, `const ${row} = ${found};`);
  if (join === 'left') return lines(find, rest);
  if (!holds) return lines(find, `if (${row} === undefined) ${onMiss ? `{ ${onMiss} return; }` : 'return;'}`, rest);
  return lines(find, ifFound);
}

function matchTest(body: MapBody, { link, at }: Table): string {
  const path = ['lookups', at, 'filter'];
  const statements = lines(body.announce(`the filter of ${link}`, path), `return (${body.code(path)});`);
  return `(${body.emitter.input(link).row}) => { ${statements} }`;
}

/** `lacking` are the lookup that missed, and those below it. */
function takeMiss(body: MapBody, lacking: readonly Table[], outlets: readonly Outlet[]): string {
  const unmatched = outlets.filter(({ output }) => output.catches === 'unmatched');
  const fill = () => lines(...unmatched.map((outlet) => fillOutlet(body, outlet)));
  if (!body.map.keepUnmatched) return fill();
  for (const { link, table } of lacking) body.scope.set(link, `${table}.nulls`);
  const statements = [computeVariables(body), fill()].filter(Boolean);
  for (const { link } of lacking) body.scope.set(link, body.emitter.input(link).row);
  return lines(...statements);
}
