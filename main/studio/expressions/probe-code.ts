// Writes the script that gives a map's sample values. Each expression's code is the very code that a job gets.

import { createImports } from '../../../codegen/emit/imports.ts';
import { createNames } from '../../../codegen/emit/names.ts';
import { literal, literals, object } from '../../../components-lib/code.ts';
import { formatPath, type SettingPath } from '../../../model/diagnostic.ts';
import { columnExpression } from '../../../model/edits/mapped-columns.ts';
import type * as probe from '../../../runtime/probe/probe-map.ts';
import type { CheckedCell } from './cell-checks.ts';
import type { DraftedMap } from './drafted-node.ts';

const ENTRY: keyof typeof probe = 'probeMap';

export function probeCode({ draft, inputs, hidden, linked }: DraftedMap, cells: ReadonlyMap<string, CheckedCell>) {
  const names = createNames([...cells.values()].flatMap(({ ownNames = [] }) => ownNames));
  const [imports, scope, entry] = [createImports(names), names.claim('scope'), names.claim(ENTRY)];
  const inScope = (name: string) => `${scope}[${literal(name)}]`;
  function cell(at: SettingPath, data: object = {}): string {
    const path = formatPath(at);
    const { check, expression } = cells.get(path) ?? {};
    const run = expression && `(${scope}) => (${imports.write(expression.code, inScope)}\n)`;
    return object([...literals({ ...data, path, type: check?.type }), ['run', run]]);
  }
  const filterCell = (owner: SettingPath, source?: string) =>
    source === undefined ? undefined : cell([...owner, 'filter']);
  function input(link: string) {
    const { columns = [] } = inputs.find(({ name }) => name === link && !hidden.includes(link)) ?? {};
    const expressionOf = (column: string) => columnExpression({ row: link, column });
    return { link, columns: columns.map(({ name, type }) => ({ name, type, expression: expressionOf(name) })) };
  }

  const lookups = draft.lookups.map(({ link, keys, asOf, filter, ...how }, at) => {
    const keyCells = keys.map(({ column }, index) => cell(['lookups', at, 'keys', index, 'value'], { column }));
    const moment = asOf && cell(['lookups', at, 'asOf', 'value'], { ...asOf, value: undefined });
    return object([
      ...literals({ ...input(link), ...how }),
      ['keys', list(keyCells)],
      ['asOf', moment],
      ['filter', filterCell(['lookups', at], filter)],
    ]);
  });
  const outputs = draft.outputs.map(({ name, catches, filter, columns }, at) =>
    object([
      ...literals({ name, catches, isLinked: linked.includes(name) }),
      ['filter', filterCell(['outputs', at], filter)],
      [
        'columns',
        list(columns.map((one, index) => cell(['outputs', at, 'columns', index, 'value'], { name: one.name }))),
      ],
    ]),
  );
  const plan = object([
    ['main', literal(input(draft.main ?? ''))],
    ['filter', filterCell([], draft.filter)],
    ['lookups', list(lookups)],
    ['vars', list(draft.vars.map(({ name }, at) => cell(['vars', at, 'value'], { name })))],
    [
      'remembered',
      list(draft.vars.flatMap(({ name, remember }, at) => (remember ? cell(['vars', at, 'remember'], { name }) : []))),
    ],
    ...literals({ keepUnmatched: draft.keepUnmatched }),
    ['outputs', list(outputs)],
  ]);
  return [
    `import { ${ENTRY} as ${entry} } from './runtime/probe/probe-map.js';`,
    imports.statement(),
    `${entry}(${plan});`,
  ].join('\n');
}

function list(items: readonly string[]): string {
  return `[${items.join(',\n')}]`;
}
