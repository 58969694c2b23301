// Writes the script that gives a map's sample values. Each expression's code is the very code that a job gets.

import { RUNTIME_MODULE } from '../../../codegen/emit/imports.ts';
import { literal, literals, object } from '../../../components-lib/code.ts';
import type { CodePart } from '../../../components-lib/expression.ts';
import { formatPath, type SettingPath } from '../../../model/diagnostic.ts';
import { columnExpression } from '../../../model/edits/mapped-columns.ts';
import type * as probe from '../../../runtime/probe/probe-map.ts';
import type { CheckedCell } from './cell-checks.ts';
import type { DraftedMap } from './drafted-node.ts';

const ENTRY: keyof typeof probe = 'probeMap';

export function probeCode(
  { draft, inputs, hidden, requests, linked }: DraftedMap,
  cells: ReadonlyMap<string, CheckedCell>,
) {
  const prefix = unusedPrefix(requests.map(({ source }) => source).join('\n'));
  const used = new Set<string>();
  function write(part: CodePart): string {
    if (typeof part === 'string') return part;
    if ('scope' in part) return `${prefix}[${literal(part.scope)}]`;
    used.add(part.runtime);
    return prefix + part.runtime;
  }
  function cell(at: SettingPath, data: object = {}): string {
    const path = formatPath(at);
    const { check, expression } = cells.get(path) ?? {};
    const run = expression && `(${prefix}) => (${expression.code.map(write).join('')}\n)`;
    return object([...literals({ ...data, path, type: check?.type }), ['run', run]]);
  }
  function input(link: string) {
    const { columns = [] } = inputs.find(({ name }) => name === link && !hidden.includes(link)) ?? {};
    const expressionOf = (column: string) => columnExpression({ row: link, column });
    return { link, columns: columns.map(({ name, type }) => ({ name, type, expression: expressionOf(name) })) };
  }

  const lookups = draft.lookups.map(({ link, join, match, keys, asOf }, at) => {
    const keyCells = keys.map(({ column }, index) => cell(['lookups', at, 'keys', index, 'value'], { column }));
    const moment = asOf && cell(['lookups', at, 'asOf', 'value'], { ...asOf, value: undefined });
    return object([...literals({ ...input(link), join, match }), ['keys', list(keyCells)], ['asOf', moment]]);
  });
  const outputs = draft.outputs.map(({ name, catches, filter, columns }, at) =>
    object([
      ...literals({ name, catches, isLinked: linked.includes(name) }),
      ['filter', filter === undefined ? undefined : cell(['outputs', at, 'filter'])],
      [
        'columns',
        list(columns.map((one, index) => cell(['outputs', at, 'columns', index, 'value'], { name: one.name }))),
      ],
    ]),
  );
  const plan = object([
    ['main', literal(input(draft.main ?? ''))],
    ['lookups', list(lookups)],
    ['vars', list(draft.vars.map(({ name }, at) => cell(['vars', at, 'value'], { name })))],
    ['outputs', list(outputs)],
  ]);
  return [
    `import { ${[...used].map((name) => `${name} as ${prefix}${name}`).join(', ')} } from './${RUNTIME_MODULE}.js';`,
    `import { ${ENTRY} as ${prefix}probe } from './runtime/probe/probe-map.js';`,
    `${prefix}probe(${plan});`,
  ].join('\n');
}

function list(items: readonly string[]): string {
  return `[${items.join(',\n')}]`;
}

/** No name that an expression declares can hide one that starts with this. */
function unusedPrefix(sources: string): string {
  let prefix = '$probe';
  while (sources.includes(prefix)) prefix += '$';
  return prefix;
}
