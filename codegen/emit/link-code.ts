// The code of a link: its tap, and the sort or queue that holds its rows.

import { call, commentText, lines, settingsObject } from '../../components-lib/code.ts';
import type { RowsCode } from '../../components-lib/emitter.ts';
import { describeOrder } from '../../model/order.ts';
import type { PlannedLink } from '../plan/plan.ts';
import type { GraphLink } from '../resolve/graph.ts';
import type { Imports } from './imports.ts';
import { capitalised, type Names } from './names.ts';

export interface LinkCode {
  readonly link: GraphLink;
  readonly plan: PlannedLink;
  readonly rows: RowsCode;
  /** The name of the current row. */
  readonly row: string;
  /** The function that each row enters by. */
  readonly entry: string;
  /** The name of its sort or queue, and of the function that takes the rows which come out. */
  readonly held?: { readonly holder: string; readonly exit: string };
}

export function nameLink(link: GraphLink, plan: PlannedLink, rows: RowsCode, row: string, names: Names): LinkCode {
  const title = capitalised(link.name);
  const kind = plan.holder?.kind;
  const held = kind && {
    holder: names.claim(`${link.name}${capitalised(kind)}`),
    exit: names.claim(`on${kind === 'sort' ? 'Sorted' : 'Queued'}${title}`),
  };
  return { link, plan, rows, row, entry: names.claim(`on${title}`), held };
}

export function declareHolder({ link, plan: { sort }, rows, held }: LinkCode, imports: Imports): string | undefined {
  if (held === undefined) return undefined;
  const target = link.to.node.name;
  const purpose = sort
    ? `sort by ${describeOrder(sort.keys)}${sort.inserted ? `, inserted for ${target}` : ''}`
    : `hold the rows until ${target} takes them`;
  const create = `${imports.use(sort ? 'sorter' : 'queue')}<${rows.type}>`;
  return lines(
    `// ${link.name}: ${commentText(purpose)}`,
    `const ${held.holder} = ${call(create, 'subjob', settingsObject({ columns: rows.columns() }, { keys: sort?.keys }))};`,
  );
}

/** `body` is what the receiving node does with a row. A node that pulls its rows has none. */
export function declareHandlers({ link, rows, row, entry, held }: LinkCode, body: string | undefined): string {
  const handler = (name: string, ...statements: (string | undefined)[]) =>
    lines(`function ${name}(${row}: ${rows.type}): void {`, ...statements, '}');
  const tap = `taps.${link.name}.see(${row});`;
  if (held === undefined) return handler(entry, tap, body);
  return lines(handler(entry, tap, `${held.holder}.add(${row});`), body !== undefined && handler(held.exit, body));
}
