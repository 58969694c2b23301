// The components for sorted rows must be told how many rows come. Told wrong, they lose their last group in silence.

import { literal } from '../../../../components-lib/code.ts';
import { nodeNamed } from '../../item/process.ts';
import { binary } from '../../java/typescript.ts';
import type { Pipe, Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';

const ONE_FOR_ONE = /^(tSortRow|tLogRow|tFilterColumns|tReplicate)$/;
const LINES_OF = /^[(\s]*Integer\s*\)\s*globalMap\.get\(\s*"(\w+)_NB_LINE"[)\s]*$/;

/** The node's input. Unless the declared count is sure to be right, a node comes first that fails the job if it is not. */
export function countedRows(step: Step): Pipe {
  const source = step.settings.raw('ROW_COUNT').trim();
  if (source === '') throw new Unconvertible('It has no count of input rows, without which Talend cannot run it.');
  if (sourcesOfAllRows(step).includes(LINES_OF.exec(source)?.[1] ?? '')) return step.from();
  const differs = binary('rows', '!==', step.java(source).code);
  const advice = literal(
    ` rows came, which is not the count that ${step.node.name} declares. Correct it, or remove this node`,
  );
  step.note('Where its count of input rows is wrong, Talend loses the last group. Here the job fails.');
  const end = `if (rows > 0 && ${differs}) throw new Error(rows + ${advice});`;
  return step
    .from()
    .into({ component: 'run-code', start: 'let rows = 0;', code: 'rows += 1;\nemit(row);', end }, 'count');
}

/** The nodes before this one that give just as many rows as it gets. */
function sourcesOfAllRows(step: Step): string[] {
  const { flows, source } = step.conversion;
  const names = new Set([step.input().connection.source]);
  for (const name of names) {
    if (!ONE_FOR_ONE.test(nodeNamed(source, name)?.component ?? '')) break;
    for (const { connection } of flows) if (connection.target === name) names.add(connection.source);
  }
  // Other nodes count the rows that they took, and not those that they gave.
  return [...names].filter((name) => {
    const component = nodeNamed(source, name)?.component ?? '';
    return ONE_FOR_ONE.test(component) || /Input|^tRowGenerator$|^tUnite$/.test(component);
  });
}
