// What trigger conditions and control nodes may read of the run so far.

import { derived, namesOf } from '../../model/column-types.ts';
import { lines, literal } from '../code.ts';
import { columnsRead, type Expression, type ScopeRow } from '../expression.ts';

const RUN = [
  derived('job', 'string'),
  derived('startedAt', 'timestamp'),
  ...['elapsedMs', 'iteration', 'read', 'written', 'rejected'].map((name) => derived(name, 'int')),
  ...['failed', 'cancelled'].map((name) => derived(name, 'boolean')),
  derived('error', 'string', true),
];

export function factRows({ links, nodes }: { links: readonly string[]; nodes: readonly string[] }): ScopeRow[] {
  const counts = links.map((link) => derived(link, 'int'));
  return [
    { name: 'counts', columns: counts },
    { name: 'totals', columns: counts },
    { name: 'errors', columns: nodes.map((node) => derived(node, 'string', true)) },
    { name: 'run', columns: RUN },
  ];
}

/** Declares a constant for each of those rows that the expressions read. `facts` gives the code of the `RunFacts`. */
export function declareFacts(
  expressions: readonly Expression[],
  rows: readonly ScopeRow[],
  facts: () => string,
  claim: (wanted: string) => string,
): { declarations: string; scope: Map<string, string> } {
  const parts = expressions.flatMap(({ code }) => code);
  const read = rows.filter(({ name }) =>
    parts.some((part) => typeof part !== 'string' && 'scope' in part && part.scope === name),
  );
  const scope = new Map(read.map(({ name }) => [name, claim(name)]));
  const declarations = read.map(({ name, columns }) => {
    const wanted = name === 'run' ? '' : literal(columnsRead(expressions, name, namesOf(columns)) ?? namesOf(columns));
    return `const ${scope.get(name) ?? name} = ${facts()}.${name}(${wanted});`;
  });
  return { declarations: lines(...declarations), scope };
}
