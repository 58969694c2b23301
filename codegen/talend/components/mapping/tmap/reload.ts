// A lookup that Talend reloads at each row is loaded once here, where every load would give the same rows.

import { nodesAlong } from '../../../conversion.ts';
import type { TalendNode } from '../../../item/process.ts';
import type { Step } from '../../../step.ts';
import { Unconvertible } from '../../../unconvertible.ts';
import type { Input } from './lookups.ts';

const REPEATABLE =
  /^t(FixedFlowInput|FileInput\w+|\w*Input|Map|Join|FilterRow|FilterColumns|ConvertType|Replace|SortRow|UniqRow|Unite|Aggregate\w*Row|Normalize|Denormalize|SplitRow|SampleRow|Extract\w+)$/;
const CHANGING = /sequence|random|getCurrentDate|getDate|new (java\.util\.)?Date\(\)|nextval/i;

export function checkReload(step: Step, { table, flow }: Input): void {
  const refuse = (why: string, advice: string): never => {
    throw new Unconvertible(`Its lookup \`${table.name}\` is reloaded at each row, and ${why}. ${advice}`);
  };
  const branch = nodesAlong(step.conversion, flow.connection.source, 'upstream');
  const others = step.conversion.source.nodes;
  for (const { name } of table.globals) {
    const reader = others.find((node) => wordsOf(node).includes(`get(${name})`));
    if (reader)
      refuse(
        `\`${reader.name}\` reads its key ${name}`,
        'Make that a key of the lookup, or use a database lookup node.',
      );
  }
  const unsteady = branch.find((node) => !REPEATABLE.test(node.component) || CHANGING.test(wordsOf(node)));
  if (unsteady)
    refuse(`\`${unsteady.name}\` would run only once here`, 'If that is enough, set it to Load once in Talend.');
  const writer = nodesAlong(step.conversion, step.node.name, 'downstream').find((node) =>
    branch.some((one) => writesTo(node, one)),
  );
  if (writer)
    refuse(`may see what \`${writer.name}\` has just written`, 'If it need not, set it to Load once in Talend.');
  step.note(`Its lookup \`${table.name}\` is loaded once, whole, and not at each row. The matches are the same.`);
}

/** Its settings and, for a tMap, its expressions, without spaces. */
function wordsOf({ parameters, element }: TalendNode): string {
  const settings = [...parameters.values()].flatMap(({ value, rows }) => [
    value,
    ...rows.flatMap((row) => Object.values(row)),
  ]);
  const tables = element.children.filter(({ name }) => name === 'nodeData').flatMap(({ children }) => children);
  const cells = [...tables, ...tables.flatMap(({ children }) => children)].map(({ attributes }) => attributes);
  const expressions = cells.map(({ expression, expressionFilter }) => expression ?? expressionFilter);
  return [...settings, ...expressions].join('\n').replace(/\(\s+/g, '(').replace(/\s+\)/g, ')');
}

function writesTo(writer: TalendNode, reader: TalendNode): boolean {
  const setting = (node: TalendNode, name: string) => node.parameters.get(name)?.value.trim() ?? '';
  if (writer.component === 'tHashOutput') return reader.component === 'tHashInput';
  if (setting(writer, 'FILENAME') !== '') return setting(writer, 'FILENAME') === setting(reader, 'FILENAME');
  const query = setting(reader, 'QUERY').toLowerCase();
  if (query === '' || !/(Output\w*|Row|SCD|SP)$/.test(writer.component)) return false;
  const table = setting(writer, 'TABLE').replaceAll('"', '').toLowerCase();
  return setting(writer, 'QUERY') !== '' || (table !== '' && query.includes(table));
}
