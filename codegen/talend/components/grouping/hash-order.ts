// Talend gives groups in the order of a Java HashMap, which changes with Java's version. This finds where that shows.

import { nodeNamed } from '../../conversion.ts';
import type { TalendNode } from '../../item/process.ts';
import type { XmlElement } from '../../item/xml.ts';
import type { Step } from '../../step.ts';

/** The nodes that get the step's rows before a sort on all `keys` has settled their order. */
export function nodesInHashOrder({ node, conversion }: Step, keys: readonly string[]): TalendNode[] {
  const reached = new Set([node]);
  for (const { name } of reached) {
    for (const { connection } of conversion.flows) {
      const next = connection.source === name ? nodeNamed(conversion.source, connection.target) : undefined;
      if (next && !sortsOnAll(next, keys)) reached.add(next);
    }
  }
  return [...reached].slice(1);
}

export function noteHashOrder(step: Step, keys: readonly string[], ours = 'in the order of their keys'): void {
  const reached = keys.length > 0 ? nodesInHashOrder(step, keys) : [];
  if (reached.length === 0) return;
  const sensitive = reached.find(mindsOrder);
  const effect = sensitive ? ` That can change what \`${sensitive.name}\` computes: put a sort before it.` : '';
  step.note(`Its rows come ${ours}, and in Talend in Java's hash order.${effect}`);
}

const rowsOf = ({ parameters }: TalendNode, table: string) => parameters.get(table)?.rows ?? [];

function sortsOnAll(node: TalendNode, keys: readonly string[]): boolean {
  const sorted = node.component === 'tSortRow' ? rowsOf(node, 'CRITERIA') : [];
  return keys.every((key) => sorted.some(({ COLNAME }) => COLNAME === key));
}

function mindsOrder(node: TalendNode): boolean {
  return (
    /^(tUniqRow|tSampleRow|tDenormalize|tDenormalizeSortedRow|tAggregateSortedRow|tMemorizeRows)$/.test(
      node.component,
    ) ||
    rowsOf(node, 'OPERATIONS').some(({ FUNCTION = '' }) => /^(first|last|list)/.test(FUNCTION)) ||
    numbersRows(node.element)
  );
}

function numbersRows({ attributes, children }: XmlElement): boolean {
  return Object.values(attributes).some((text) => text?.includes('Numeric.sequence')) || children.some(numbersRows);
}
